# Recordings as other programs save them read exactly, whatever they are called. The kinds that cannot be read are named.
need ffmpeg flac lame vorbis-tools
cd "$SCRATCH"
for name in one two; do
    echo "10 PRINT \"${name^^}\"" >$name.bas
    "$ZX81" convert $name.bas $name.wav
    "$ZX81" convert $name.bas $name.p
done

encode() { ffmpeg -v error -nostdin -y "$@"; }
# holds FILE NAME...: the file gives just these programs, with no damage.
holds() {
    echo "$1"
    mv "$1" capture
    shift
    rm -rf out
    "$ZX81" convert --all capture out >/dev/null
    [ "$(ls out | wc -l)" = $# ]
    for name; do cmp $name.p out/"${name^^}".p; done
}
# refused FILE KIND
refused() {
    mv "$1" capture
    if "$ZX81" info capture 2>said; then return 1; fi
    grep "$2.*convert it to a PCM WAV" said || { cat said; return 1; }
}

"$ZX81" convert "$OLDPWD/tapes/death-valley.p" long.wav
flac --silent long.wav -o long.flac
lame --quiet -b 64 long.wav long.mp3
oggenc --quiet -q 2 long.wav -o long.ogg
for format in flac mp3 ogg; do
    "$ZX81" convert long.$format out.p
    cmp out.p "$OLDPWD/tapes/death-valley.p"
done

for kind in aac.{m4a,aac,mkv} alac.{m4a,caf} pcm_s16be.{aiff,caf} pcm_{s16le,f32be,alaw}.aiff pcm_s16le.mov \
    {adpcm_ima_wav,adpcm_ms,pcm_alaw,pcm_mulaw,pcm_f64le,mp3}.wav libvorbis.webm flac.{mka,oga} mp2.mp2; do
    encode -i one.wav -c:a "${kind%.*}" -b:a 192k $kind
    holds $kind one
done
for video in video.{mp4,mov,mkv}; do
    encode -f lavfi -i color=s=32x32:d=9 -i one.wav -c:v mpeg4 -c:a aac -b:a 384k -ar 48000 -ac 2 $video
    holds $video one
done
encode -i one.wav -rf64 always rf64.wav
holds rf64.wav one
# A recorder that writes to a pipe cannot go back to state the length.
for format in wav aiff caf flac matroska; do
    encode -i one.wav -f $format - >piped.$format
    holds piped.$format one
done

# Files joined end to end, the second with another rate and other channels.
for format in wav aiff flac ogg mp3 aac; do
    encode -i one.wav -b:a 192k a.$format
    encode -i two.wav -b:a 256k -ar 32000 -ac 2 b.$format
    cat a.$format b.$format >joined.$format
    holds joined.$format one two
done
lame --quiet -b 128 one.wav a.mp3
lame --quiet -b 128 --resample 32 two.wav b.mp3
cat a.mp3 b.mp3 >untagged.mp3
holds untagged.mp3 one two
encode -f lavfi -i 'color=s=512x512,noise=alls=100' -frames:v 1 cover.png
encode -i two.wav -i cover.png -map 0 -map 1 -c:v copy -b:a 128k -write_id3v1 1 -metadata title=Two b.mp3
cat a.mp3 b.mp3 >cover.mp3
holds cover.mp3 one two

encode -i one.wav a.opus
cat a.opus b.ogg >mixed.ogg
if "$ZX81" convert mixed.ogg out.p 2>said; then exit 1; fi
grep Opus said
cmp out.p two.p

refused a.opus Opus
for kind in webm:Opus wma:WMA w64:W64 ac3:AC-3 au:AU wv:WavPack avi:AVI ts:MPEG; do
    encode -i one.wav a.${kind%:*}
    refused a.${kind%:*} ${kind#*:}
done
encode -i one.wav -profile:a aac_main main.m4a
refused main.m4a "AAC Main"

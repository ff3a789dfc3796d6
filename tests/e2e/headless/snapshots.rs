use zx81_headless::{Border, Error, Gif, Key, Notice, Picture, Ram, TapeSpeed};

use super::*;

const BUSY: &str = "10 PRINT AT RND*20,RND*30;INKEY$;\"*\"\n20 GOTO 10";

fn assert_goes_on_alike(mut zx81: Zx81, options: &Options) {
    let mut restored = Zx81::restore(&zx81.snapshot(), options).unwrap();
    for twin in [&mut zx81, &mut restored] {
        twin.tap(Key::Z, Time(700_001));
        twin.run(Time::seconds(8.0));
    }
    assert_eq!(
        (restored.now(), restored.polls()),
        (zx81.now(), zx81.polls())
    );
    assert_eq!(restored.machine(), zx81.machine());
    assert!(zx81.screen().contains("*"));
}

#[test]
fn a_snapshot_goes_on_exactly_from_mid_frame_with_keys_pending() {
    let mut zx81 = start(BUSY);
    zx81.queue(Key::A);
    zx81.tap_later(Key::B, SECOND, SECOND);
    zx81.run(Time(123_457));
    assert_goes_on_alike(zx81, &options());
}

#[test]
fn a_snapshot_goes_on_from_the_middle_of_a_tape() {
    let options = options().tape_speed(TapeSpeed::Real);
    let mut zx81 = Zx81::start_loading(&[program("A", BUSY)], 0, &options).unwrap();
    zx81.run(Time::seconds(3.0));
    assert_goes_on_alike(zx81, &options);
}

/// It is restored with the default tape speed, and stays small.
fn assert_saves_alike(mut zx81: Zx81) {
    let snapshot = zx81.snapshot();
    assert!(snapshot.len() < 60_000, "{} bytes", snapshot.len());
    let mut restored = Zx81::restore(&snapshot, &options()).unwrap();
    let signals = [&mut zx81, &mut restored].map(|twin| {
        assert!(twin.wait_for(|it| it.tape().len() == 2, Time::seconds(120.0)));
        match twin.take_notices().pop() {
            Some(Notice::Saved { signal, .. }) => signal,
            other => panic!("{other:?}"),
        }
    });
    assert!(signals[0] == signals[1] && !signals[0].is_empty());
    assert_eq!(restored.machine(), zx81.machine());
    assert_eq!(restored.tape()[1].image, zx81.tape()[1].image);
}

#[test]
fn a_snapshot_goes_on_to_the_same_save_from_any_point() {
    let real = options().ram(Ram::K1).tape_speed(TapeSpeed::Real);
    let mut recorded = options().ram(Ram::K1);
    recorded.record_saves = true;
    for options in [real, recorded] {
        let mut zx81 = Zx81::start_loading(&[program("A", "10 SAVE \"B\"")], 0, &options).unwrap();
        let mut loading = zx81.clone();
        loading.run(Time::seconds(2.0));
        assert_saves_alike(loading);
        zx81.wait(Until::Line(10), LONG).unwrap();
        zx81.run(Time::seconds(7.01));
        assert_saves_alike(zx81);
    }
}

#[test]
fn a_snapshot_holds_the_free_rom_but_only_names_another() {
    let mut image = *zx81_rom::IMAGE;
    image[0x1FFF] ^= 1;
    let snapshot = |image| {
        Zx81::boot(&Options::default().rom(Rom::from(image)))
            .unwrap()
            .snapshot()
    };
    assert_eq!(
        Zx81::restore(&snapshot(&image), &Options::default())
            .unwrap()
            .machine()
            .rom(),
        &image
    );

    let mut foreign = image;
    foreign[0x1DFC] = 0;
    let bytes = snapshot(&foreign);
    assert!(matches!(
        Zx81::restore(&bytes, &Options::default()),
        Err(Error::NeedsRom(_))
    ));
    assert!(Zx81::restore(&bytes, &Options::default().rom(Rom::from(&foreign))).is_ok());
}

#[test]
fn a_cut_changed_or_newer_snapshot_is_refused() {
    let good = start(BUSY).snapshot();
    let refusal = |bytes: &[u8]| {
        Zx81::restore(bytes, &options())
            .map(drop)
            .unwrap_err()
            .to_string()
    };
    for at in (20..good.len())
        .step_by(good.len() / 40)
        .chain([good.len() - 1])
    {
        let mut changed = good.clone();
        changed[at] ^= 0xFF;
        assert!(
            refusal(&good[..at]).contains("damaged") && refusal(&changed).contains("damaged"),
            "at {at}"
        );
    }
    assert!(refusal(&[&good[..8], &[2, 0], &good[10..]].concat()).contains("format 2"));
}

#[test]
fn pictures_have_the_tvs_size_or_the_papers() {
    let mut zx81 = start("10 PRINT \"█\"");
    finish(&mut zx81);
    zx81.run(SECOND);
    for (border, size, corner) in [
        (Border::Shown, (352, 272), 255),
        (Border::Hidden, (256, 192), 0),
    ] {
        let bytes = zx81_headless::png(zx81.machine().picture(), border);
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut pixels).unwrap();
        assert_eq!(((info.width, info.height), pixels[0]), (size, corner));
    }
}

#[test]
fn a_gif_stores_only_what_changes_and_plays_back_to_the_last_picture() {
    for (listing, is_still) in [(BUSY, false), ("10 GOTO 10", true)] {
        let (mut zx81, mut gif) = (start(listing), Gif::new(Border::Shown));
        zx81.run(SECOND);
        for _ in 0..100 {
            zx81.run(Time::millis(20));
            gif.push(zx81.machine().picture(), zx81.now());
        }
        let file = gif.finish();
        let frames = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
        let frames: Vec<_> = frames.into_iter().map(Result::unwrap).collect();
        let mut shown = vec![0; Picture::WIDTH * Picture::HEIGHT];
        for frame in &frames {
            let rows = frame.buffer.chunks(frame.width.into());
            for (y, row) in (usize::from(frame.top)..).zip(rows) {
                shown[y * Picture::WIDTH + usize::from(frame.left)..][..row.len()]
                    .copy_from_slice(row);
            }
        }
        assert!(zx81.machine().picture().pixels().eq(shown));
        assert_eq!(frames.len() == 1, is_still);
        assert!(frames[1..].iter().all(|frame| frame.buffer.len() <= 64));
    }
}

/// `LD (PPC),HL` is two stops, and only the second starts the line.
#[test]
fn a_snapshot_between_the_stops_of_one_instruction_loses_none() {
    let mut zx81 = Zx81::start_loading(&[program("A", "10 GOTO 10")], 0, &options()).unwrap();
    while zx81.peek(16391) != 10 {
        zx81.wait(Until::Write(16391), LONG).unwrap();
    }
    let mut restored = Zx81::restore(&zx81.snapshot(), &options()).unwrap();
    for twin in [&mut zx81, &mut restored] {
        twin.run(Time(100));
    }
    assert!(restored.snapshot() == zx81.snapshot());
}

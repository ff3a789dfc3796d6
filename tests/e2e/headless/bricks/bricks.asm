; A small Breakout, in which the tests of crashes plant one bug at a time. O and P move the bat.
; Build it with: pasmo --bin bricks.asm bricks.bin bricks.sym

D_FILE  equ $400C
LAST_K  equ $4025
FRAMES  equ $4034

WIDTH   equ 33                  ; a row, with its NEWLINE
BAT_ROW equ 21
BALL    equ 52                  ; the letter O
BRICK   equ 136
BAT     equ 3
ZERO    equ 28
KEY_O   equ $FBDF
KEY_P   equ $FDDF

        org 16514

start:  ld bc,$0300
        call cell
        ld b,32
wall:   ld (hl),BRICK
        inc hl
        djnz wall
turn:   call next_frame
        call move_bat
        call move_ball
again:  jp turn

next_frame:
        ld hl,FRAMES
        ld c,(hl)
wait:   ld a,(FRAMES)
        cp c
        jr z,wait
        ret

; Gives in HL the address of row B, column C.
cell:   push de
        ld hl,(D_FILE)
        inc hl
        ld de,WIDTH
        inc b
        jr count
down:   add hl,de
count:  djnz down
        add hl,bc
        pop de
        ret

move_bat:
        xor a
        call draw_bat
        ld hl,(LAST_K)
        ld a,(bat_x)
        ld de,KEY_O
        or a
        sbc hl,de
        jr z,left
        ld de,KEY_P-KEY_O
        or a
        sbc hl,de
        jr nz,placed
right:  cp 29
        adc a,0
        jr placed
left:   sub 1
        adc a,0
placed: ld (bat_x),a
        ld a,BAT
draw_bat:
        ld bc,(bat_x)
        call cell
        ld b,3
piece:  ld (hl),a
        inc hl
        djnz piece
        ret

move_ball:
        ld bc,(ball)
        call cell
        ld (hl),0
        ld bc,(ball)
        ld de,(heading)
        ld a,c
        add a,e
        cp 32
        jr c,across
        xor a
        sub e
        ld e,a
across: ld a,b
        add a,d
        dec a
        cp BAT_ROW-1            ; the ball is never lost, so that the game can run for ever
        call nc,bounce
        ld a,c
        add a,e
        ld c,a
        ld a,b
        add a,d
        ld b,a
        ld (ball),bc
        call cell
        ld a,(hl)
        ld (hl),BALL
        cp BRICK
        call z,hit
        ld (heading),de
        ret

hit:    push de
screen: ld de,(D_FILE)
        inc de
        ld a,(score)
        inc a
digit:  and 7
        ld (score),a
        add a,ZERO
        ld (de),a
tidy:   pop de
bounce: xor a
        sub d
        ld d,a
bounced:
        ret

bat_x:  db 14,BAT_ROW
ball:   db 5,18
heading:
        db 1,-1
score:  db 0

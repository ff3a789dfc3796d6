; The calculator's instruction set. The codes up to $38, and the four numbered groups, are the ones that
; ZX81 programs use. x, y and n are numbers, s and t are strings, and the top of the stack is on the right.

literal macro name, routine
name    equ ($-literals)/2
        dw routine
        endm

        org at.literals
literals:
        literal op.jump_true, jump_true         ; 00  x ->         and jump unless x is 0
        literal op.swap, swap                   ; 01  x y -> y x
        literal op.drop, drop                   ; 02  x ->
        literal op.minus, minus                 ; 03  x y -> x-y
        literal op.times, times                 ; 04
        literal op.divide, divide               ; 05
        literal op.power, power                 ; 06
        literal op.or, logic_or                 ; 07
        literal op.and, logic_and               ; 08
        literal op.at_most, compare             ; 09  x y -> 1 or 0. BREG must hold the code too
        literal op.at_least, compare            ; 0A
        literal op.unequal, compare             ; 0B
        literal op.greater, compare             ; 0C
        literal op.less, compare                ; 0D
        literal op.equal, compare               ; 0E
        literal op.plus, plus                   ; 0F

; The last eight again, for strings.
        literal op.string_and, logic_and        ; 10  s y -> s or ""
        dw compare, compare, compare            ; 11  s t -> 1 or 0
        dw compare, compare, compare
        literal op.join, join                   ; 17  s t -> s+t
FOR_STRINGS equ op.join-op.plus

; BASIC's functions, in the order of their tokens.
        literal op.negate, unary_minus          ; 18
        literal op.code, code                   ; 19  s -> x
        literal op.val, val                     ; 1A
        literal op.len, len                     ; 1B
        literal op.sin, sin                     ; 1C  x -> y
        literal op.cos, cos                     ; 1D
        literal op.tan, tan                     ; 1E
        literal op.asn, asn                     ; 1F
        literal op.acs, acs                     ; 20
        literal op.atn, atn                     ; 21
        literal op.ln, ln                       ; 22
        literal op.exp, exp                     ; 23
        literal op.int, int                     ; 24
        literal op.sqr, sqr                     ; 25
        literal op.sgn, sgn                     ; 26
        literal op.abs, abs                     ; 27
        literal op.peek, peek                   ; 28
        literal op.usr, usr                     ; 29
        literal op.str, str                     ; 2A  x -> s
        literal op.chr, chr                     ; 2B
        literal op.not, logic_not               ; 2C  x -> 1 or 0

        literal op.dup, dup                     ; 2D  x -> x x
        literal op.modulo, modulo               ; 2E  x y -> remainder quotient
        literal op.jump, jump                   ; 2F
        literal op.number, inline_number        ; 30  -> the number that follows
        literal op.loop, loop                   ; 31  take 1 from BREG, and jump unless it is now 0
        literal op.negative, is_negative        ; 32  x -> 1 or 0
        literal op.positive, is_positive        ; 33
        literal op.end, top                     ; 34  back to machine code
        literal op.fold_angle, fold_angle       ; 35  x -> y, from -1 to 1, with sin (y pi/2) = sin x
        literal op.truncate, truncate           ; 36  x -> x rounded towards 0
        literal op.by_breg, perform_b           ; 37  do the literal whose code is in BREG
        literal op.exponent, times_power_of_ten ; 38  x n -> x * 10**n
        literal op.over, over                   ; 39  x y -> x y x. Ours alone

LISTED equ %00111111            ; the bits that choose one of those

; Ours alone: added to one of those, it ends the script too, which saves a byte in some thirty scripts.
; Machine code then has that routine's flags; after op.end it has those of `top`.
FINAL  equ $40

; The groups, with a number in the low five bits.
op.series   equ $80             ; x -> a Chebyshev sum, of as many numbers as follow
op.constant equ $A0
op.store    equ $C0             ; x -> x, and into the memory
op.recall   equ $E0
GROUP_NUMBER equ %00011111
USES_MEMORY  equ 6              ; the bits that tell the groups apart
PUSHES       equ 5

constant macro name, exponent, m1, m2, m3, m4
name    equ op.constant+($-constants)/VALUE
        db exponent, m1, m2, m3, m4
        endm

; Those after ten are ours alone.
        org at.constants
constants:
        constant op.zero,             $00,$00,$00,$00,$00
        constant op.one,              $81,$00,$00,$00,$00
        constant op.half,             $80,$00,$00,$00,$00
        constant op.half_pi,          $81,$49,$0F,$DA,$A2
        constant op.ten,              $84,$20,$00,$00,$00
        constant op.quarter_pi,       $80,$49,$0F,$DA,$A2
        constant op.ten_million,      $98,$18,$96,$80,$00
        constant op.turns_per_radian, $7E,$22,$F9,$83,$6E
        constant op.ln_2,             $80,$31,$72,$17,$F8
        constant op.log2_e,           $81,$38,$AA,$3B,$29

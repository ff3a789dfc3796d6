; Numbers written in a line of BASIC.
;
; Reading digits is slow, so it is done once, when the line is checked. The value is then hidden after them,
; behind a HIDDEN_NUMBER code, and a running program uses only that.

        org at.number_literal
number_literal:
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,number_literal.hide
number_literal.digit:
        next_char
        cp HIDDEN_NUMBER
        jr nz,number_literal.digit
        inc hl
        call load_value
        inc hl
        ld (CH_ADD),hl
        jp push_value

number_literal.hide:
        call read_number
        ld hl,(CH_ADD)
        ld bc,1+VALUE
        call open_gap
        ld (hl),HIDDEN_NUMBER
        inc hl
        ex de,hl
        call pop_number_to
        ld (CH_ADD),de
        ret

; Any of its three runs of digits may be empty. The order of the steps decides the last bit: .5 is read as
; 5 times a tenth, and so is just under a half, as on any ZX81.
        org $14D9               ;; Push the decimal number at CH_ADD, with any point and exponent, and step past it
read_number:
        call read_digits
        cp POINT
        jr nz,read_number.exponent
        next_char
        script
        db op.one, op.store+0, op.drop+FINAL    ; the worth of a digit
read_number.decimal:
        this_char
        call digit_value
        jr nc,read_number.exponent
        call push_a
        script
        db op.recall+0, op.ten, op.divide, op.store+0, op.times, op.plus+FINAL
        next_char
        jr read_number.decimal

read_number.exponent:
        cp LETTER+'E'
        ret nz
        next_char
        push af
        sub PLUS
        cp 2                    ; or MINUS
        call c,restart_20
        call read_digits
        pop af
        cp MINUS
        call z,negate
        jp times_power_of_ten

; x n become x * 10**n.
        org at.times_power_of_ten
times_power_of_ten:
        call pop_a
        ld b,op.times
        jr z,times_power_of_ten.size
        ld b,op.divide
times_power_of_ten.size:
        sbc a,a                 ; 255 is as good as any larger power
        or c
        ld c,a

; Multiplies or divides the top number by 10**C, seven places at a time while it can. B = which literal.
scale_by_ten:
        ld a,c
        or a
        ret z
        dec c
        ld d,op.ten
        sub 7
        jr c,scale_by_ten.step
        ld c,a
        ld d,op.ten_million
scale_by_ten.step:
        pace PACE.scale
        push bc
        push bc
        ld a,d
        call perform
        pop af                  ; A = what was B
        call perform
        pop bc
        jr scale_by_ten

; Returns A = the character after them.
        org $1548               ;; Push the value of the digits at CH_ADD, if any, and step past them
read_digits:
        call zero
        this_char
read_digits.next:
        call digit_value
        ret nc
        pace PACE.digit
        call push_a
        script
        db op.swap, op.ten, op.times, op.plus+FINAL
        next_char
        jr read_digits.next

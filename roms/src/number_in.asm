; Numbers written in a line of BASIC.

; The digits are read once, when the line is checked, and their value is hidden after them.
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
        ld bc,6
        call open_gap
        ld (hl),HIDDEN_NUMBER
        inc hl
        ex de,hl
        call pop_number_to
        ld (CH_ADD),de
        ret

; Pushes the number at CH_ADD. Any of its three runs of digits may be empty.
        org at.read_number
read_number:
        call read_digits
        cp POINT
        jr nz,read_number.exponent
        next_char
        script
        db op.one, op.keep+THEN_CODE    ; the worth of a digit
read_number.decimal:
        this_char
        call digit_value
        jr nc,read_number.exponent
        script
        db op.push_a, op.kept, op.ten, op.divide, op.keep, op.kept, op.times, op.plus+THEN_CODE
        next_char
        jr read_number.decimal

read_number.exponent:
        cp LETTER+'E'
        ret nz
        next_char
        ld b,op.times
        cp PLUS
        jr z,read_number.signed
        cp MINUS
        jr nz,read_number.power
        ld b,op.divide
read_number.signed:
        next_char
read_number.power:
        push bc
        call read_digits
        call pop_a
        pop bc
        ld c,a
        sbc a,a                 ; 255 is as good as any larger power
        or c
        ld c,a

; Multiplies or divides the top number by 10**C. B = which operation.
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
        pace 12200
        push bc
        push bc
        ld a,d
        call perform
        pop af
        call perform
        pop bc
        jr scale_by_ten

; Pushes the value of the digits at CH_ADD, if any. A = the character after them.
        org at.read_digits
read_digits:
        call zero
        this_char
read_digits.next:
        call digit_value
        ret nc
        pace 600
        script
        db op.push_a, op.swap, op.ten, op.times, op.plus+THEN_CODE
        next_char
        jr read_digits.next

; Assignment: changing variables and making new ones.

; Parses what is to be assigned to, and describes it in DEST, STRLEN and FLAGX.
        org at.target
target: call find_variable
target.found:
        push hl
        push af
        this_char
        pop hl                  ; bit 0 of L is find_variable's carry
        bit 0,l
        pop hl
        jr z,target.exists
        cp OPEN
        jp z,raise_no_variable
        ld a,1<<CREATES
        jr target.note
target.exists:
        cp OPEN
        jr z,target.part
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,target.part
        ld a,(hl)
        and $E0
        cp $40
        jr nz,target.part
        ex de,hl                ; a whole string may change its length
        ld a,1<<CREATES | 1<<REPLACES
        jr target.note
target.part:
        call variable_data
        bit NUMERIC,(iy+FLAGS-SYS)
        call z,slices
        xor a
target.note:
        ld (DEST),de
        ld (STRLEN),bc
        ld b,a
        ld a,(FLAGS)
        and 1<<NUMERIC
        or b
        ld (FLAGX),a
        ret

        org at.let
let:    pace 500
        call target
        ld a,EQUALS
        call expect
        call matching_expression
        call end_statement

; Pops a value into the target.
assign: bit NUMERIC,(iy+FLAGX-SYS)
        jr z,assign.string
        call number_destination
        jp pop_number_to

assign.string:
        call pop_value
        bit CREATES,(iy+FLAGX-SYS)
        jr z,assign.fixed
        pace 1600
        ld (X_PTR),de           ; a temporary string moves up to make room
        push bc
        inc bc
        inc bc
        call create_variable
        ex de,hl
        pop bc
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ex de,hl
        ld hl,(X_PTR)
        call copy_bytes
        bit REPLACES,(iy+FLAGX-SYS)
        ret z
        pace 1300
        ld hl,(DEST)
        jp delete_item

; A slice or a row of an array keeps its length: the value is cut short or padded with spaces. It is
; copied first, since the two may overlap.
assign.fixed:
        pace 900
        ld hl,(STRLEN)
        or a
        sbc hl,bc
        jr nc,assign.fits
        ld bc,(STRLEN)
        ld hl,0
assign.fits:
        push hl
        call to_workspace
        ld hl,(DEST)
        ex de,hl
        call copy_bytes
        ex de,hl
        pop bc
        jp clear_bytes

; DE = the five bytes of a numeric target, made if need be.
        org at.create_variable
number_destination:
        ld de,(DEST)
        bit CREATES,(iy+FLAGX-SYS)
        ret z
        pace 2400
        ld bc,5

; Adds a variable with BC bytes of data, and points DE at them. STRLEN holds the key and the length of
; the name, as from find_variable, and DEST points at a long name's text.
create_variable:
        ld l,(iy+STRLEN+1-SYS)
        ld h,0
        inc hl
        add hl,bc
        jp c,raise_no_memory
        ld b,h
        ld c,l
        ld hl,(E_LINE)
        dec hl
        call open_gap
        ld bc,(STRLEN)
        ld a,b
        or a
        ld a,c
        jr z,create_variable.last
        or $80
        ld de,(DEST)
create_variable.letter:
        ld (hl),a
        inc hl
        call next_in_name
        djnz create_variable.letter
        or $80
create_variable.last:
        ld (hl),a
        inc hl
        ex de,hl
        ret

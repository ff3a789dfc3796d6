; Assignment: changing variables and making new ones.
;
; The target is found before the value is worked out, and changed only after, so an error leaves it alone.
; There are three cases:
;
;                     FLAGX                DEST                STRLEN
;   a new variable    CREATES              its name's text     key and length, as from find_variable
;   a whole string    CREATES, REPLACES    the old variable    the same
;   anything else     neither              the bytes           their count

; Parses what is to be assigned to, and describes it so.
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
        cp OPEN                 ; only DIM makes an array
        jp z,raise_no_variable
        ld a,1<<CREATES
        jr target.note
target.exists:
        cp OPEN
        jr z,target.part
        bit RUNNING,(iy+FLAGS-SYS)
        jr z,target.part
        ld a,(hl)
        and KIND
        cp STRING_KIND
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
let:    pace PACE.let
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

; The new string is made before the old one goes, since the value may be a part of that.
assign.string:
        call pop_value
        bit CREATES,(iy+FLAGX-SYS)
        jr z,assign.fixed
        pace PACE.new_string
        ld (X_PTR),de           ; a string in the workspace moves up to make room, and X_PTR with it
        push bc
        inc bc                  ; for the length
        inc bc
        call create_variable
        pop bc
        call store_bc
        ex de,hl
        ld hl,(X_PTR)
        call copy_bytes
        bit REPLACES,(iy+FLAGX-SYS)
        ret z
        pace PACE.old_string
        ld hl,(DEST)
        jp delete_item

; A slice or a row of an array keeps its length: the value is cut short or padded with spaces. It is
; copied first, since the two may overlap.
assign.fixed:
        pace PACE.part_string
        ld hl,(STRLEN)
        or a
        sbc hl,bc
        jr nc,assign.fits
        ld bc,(STRLEN)
        ld hl,0
assign.fits:
        push hl                 ; the padding
        call to_workspace
        ld hl,(DEST)
        ex de,hl
        call copy_bytes
        ex de,hl
        pop bc
        jp clear_bytes

; Stores BC at DE, and points HL after it.
        org at.store_bc
store_bc:
        ex de,hl
        ld (hl),c
        inc hl
        ld (hl),b
        inc hl
        ret

; DE = the five bytes of a numeric target, made if need be.
        org at.create_variable
number_destination:
        ld de,(DEST)
        bit CREATES,(iy+FLAGX-SYS)
        ret z
        pace PACE.new_number
        ld bc,VALUE

; Adds a variable with BC bytes of data after the others, and points DE at them. STRLEN and DEST name it.
create_variable:
        ld l,(iy+STRLEN+1-SYS)
        ld h,0
        inc hl                  ; the length of the name
        add hl,bc
        jp c,raise_no_memory
        ld b,h
        ld c,l
        ld hl,(E_LINE)
        dec hl                  ; END_OF_VARIABLES
        call open_gap
        ld bc,(STRLEN)
        ld a,b
        or a
        ld a,c
        jr z,create_variable.last
        or INVERSE              ; a long name has bit 7 set at both ends
        ld de,(DEST)
create_variable.letter:
        ld (hl),a
        inc hl
        call next_in_name
        djnz create_variable.letter
        or INVERSE
create_variable.last:
        ld (hl),a
        inc hl
        ex de,hl
        ret

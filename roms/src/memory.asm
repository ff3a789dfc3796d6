; Opening and closing gaps in memory, and stepping through lines and variables.

; Free bytes that must stay between the two stacks: the display pushes 14 at any moment. The editor
; may go closer than a program, so that there is always room to print a report.
EDITOR_HEADROOM  equ 16
PROGRAM_HEADROOM equ 28

; Report 4 unless BC more bytes fit. HL = STKEND + BC. Keeps A, BC and DE.
        org at.check_room
check_room:
        push de
        ld de,PROGRAM_HEADROOM
        bit RUNNING,(iy+FLAGS-SYS)
        jr nz,check_room.add
        ld e,EDITOR_HEADROOM
check_room.add:
        ld hl,(STKEND)
        add hl,bc
        jr c,raise_no_memory
        ex de,hl
        add hl,de
        jr c,raise_no_memory
        sbc hl,sp
        ex de,hl
        pop de
        ret c
raise_no_memory:
        raise NO_MEMORY

; Moves everything from HL on up by BC bytes, and with it each pointer above HL. The byte at HL also
; stays where it is. Keeps BC, DE and HL.
        org at.open_gap
open_byte:
        ld bc,1
open_gap:
        push de
        push bc
        ex de,hl
        call check_room
        push hl
        ld hl,(STKEND)
        push hl
        call move_pointers
        pop hl
        call bytes_from_de
        pop de
        ld (STKEND),de
        lddr
        inc hl
        pop bc
        pop de
        ret

; Deletes the line or variable at HL.
delete_item:
        call next_item

; Deletes BC bytes at HL. Keeps HL.
close_gap:
        ex de,hl
        ld h,b
        ld l,c
        add hl,de
        push hl
        xor a
        sub c
        ld c,a
        sbc a,a
        sub b
        ld b,a
        call move_pointers
        ld hl,(STKEND)
        call bytes_from_de
        pop hl
        push de
        ldir
        pop hl
        ret

; BC = the count of bytes from DE to HL, both included.
bytes_from_de:
        or a
        sbc hl,de
        ld b,h
        ld c,l
        inc bc
        add hl,de
        ret

; Adds BC to each pointer that is above DE.
move_pointers:
        ld hl,D_FILE
move_pointers.next:
        ld a,e
        sub (hl)
        inc hl
        ld a,d
        sbc a,(hl)
        jr nc,move_pointers.stays
        dec hl
        ld a,(hl)
        add a,c
        ld (hl),a
        inc hl
        ld a,(hl)
        adc a,b
        ld (hl),a
move_pointers.stays:
        inc hl
        ld a,l
        cp low (STKEND+2)
        jr nz,move_pointers.next
        ret

; Zeroes BC bytes from HL, and leaves HL after them.
        org at.clear_bytes
clear_bytes:
        ld a,b
        or c
        ret z
        ld (hl),0
        cpi
        ret po
        push de
        ld d,h
        ld e,l
        dec hl
        ldir
        ex de,hl
        pop de
        ret

; Copies BC bytes from DE to the end of the workspace, and points DE at the copy. Keeps BC.
        org at.to_workspace
to_workspace:
        call reserve
        push hl
        push bc
        ex de,hl
        call copy_bytes
        pop bc
        pop de
        ret

; LDIR, where BC may be zero.
copy_bytes:
        ld a,b
        or c
        ret z
        ldir
        ret

; HL = BC new bytes at the end of the workspace. Keeps BC and DE.
reserve:
        ld hl,(STKBOT)
        call open_gap
        push hl
        add hl,bc
        ld (STKBOT),hl
        pop hl
        ret

        org at.clear
clear:  ld hl,(VARS)
        ld a,END_OF_VARIABLES
        ld (hl),a
        inc hl
        ld (E_LINE),hl
clear_workspace:
        ld de,(E_LINE)
        ld (STKBOT),de
clear_calculator:
        ld hl,(STKBOT)
        ld (STKEND),hl
        ret

; HL = the first line numbered HL or more, with Z if it is exactly that. DE = the line before.
        org $09D8
find_line:
        ld b,h
        ld c,l
find_line.bc:
        ld hl,PROGRAM
        ld d,h
        ld e,l
find_line.next:
        ld a,(hl)
        cp b
        jr nz,find_line.compared
        inc hl
        ld a,(hl)
        dec hl
        cp c
find_line.compared:
        ret nc
        push bc
        call next_item
        pop bc
        ex de,hl
        jr find_line.next

; HL = a line or variable. DE = the next one; BC = the size of this one. Keeps HL.
; The top three bits tell them apart:
;   00x line      010 string     011 number     100 array of numbers
;   101 number with a long name  110 array of characters    111 FOR counter
        org $09F2
next_item:
        push hl
        ld a,(hl)
        ld bc,18
        cp $E0
        jr nc,next_item.add
        cp NOT_A_LINE
        jr c,next_item.line
        bit 5,a
        jr z,next_item.sized
        ld c,6
        rla
        jr nc,next_item.add
next_item.name:
        inc hl
        bit 7,(hl)
        jr z,next_item.name
        jr next_item.add
next_item.line:
        inc hl
next_item.sized:
        inc hl
        ld c,(hl)
        inc hl
        ld b,(hl)
        inc hl
next_item.add:
        add hl,bc
        pop de
        or a
        sbc hl,de
        ld b,h
        ld c,l
        add hl,de
        ex de,hl
        ret

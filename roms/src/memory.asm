; Opening and closing gaps in memory. system_variables.asm has the map.

; Free bytes that must stay between the two stacks: the display pushes 14 at any moment, and calls go deeper
; between one check and the next. The editor may go closer than a program, so that there is always room to
; print a report.
EDITOR_HEADROOM  equ 16
PROGRAM_HEADROOM equ 28

; Keeps A and BC.
        org $0EC5               ;; DE = STKEND + BC. Report 4 if that is too near the machine stack
check_room:
        ld hl,(STKEND)
        fixed $0EC8             ;; The same for HL + BC
        add hl,bc
        jr c,raise_no_memory
        ex de,hl
        ld hl,PROGRAM_HEADROOM
        bit RUNNING,(iy+FLAGS-SYS)
        jr nz,check_room.compare
        ld l,EDITOR_HEADROOM
check_room.compare:
        add hl,de
        jr c,raise_no_memory
        sbc hl,sp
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
        push hl
        call check_room
        pop hl
        push de                 ; the new end
        ex de,hl
        ld hl,(STKEND)
        push hl                 ; the old end
        call move_pointers
        pop hl
        call span
        inc bc                  ; the byte at the end moves too
        ex de,hl
        pop de
        ld (STKEND),de          ; even if the gap is at the very end
        lddr
        inc hl
        pop bc
        pop de
        ret

        org $099E               ;; Open BC bytes at HL, and move the pointers beyond. HL is just before them and DE the last
make_room:
        call open_gap
        dec hl
        push hl
        add hl,bc
        ex de,hl
        pop hl
        ret

; The first half of open_gap, for programs that move the bytes themselves.
        org $09AD               ;; Add BC to each pointer above HL. DE = the old STKEND, and BC counts from HL to there
shift_pointers:
        ex de,hl
        ld hl,(STKEND)
        push hl
        call move_pointers
        pop hl
        call span
        inc bc
        ret

; Deletes the line or variable at HL. Keeps HL.
        org at.delete_item
delete_item:
        call next_item
        jr close_gap

        fixed $0A5D             ;; Delete from DE up to HL, and move the pointers back. HL is the place
delete_span:
        call span

        fixed $0A60             ;; The same for BC bytes at HL
close_gap:
        ex de,hl
        ld h,b
        ld l,c
        add hl,de
        push hl                 ; what follows the gap
        xor a                   ; BC = -BC
        sub c
        ld c,a
        sbc a,a
        sub b
        ld b,a
        call move_pointers
        ld hl,(STKEND)
        call span
        inc bc
        ex de,hl
        pop hl
        push de
        ldir
        pop hl
        ret

; Adds BC to each pointer that is above DE. Keeps BC and DE.
        org at.move_pointers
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

; Zeroes BC bytes from HL, and leaves HL after them. Keeps DE.
        org at.clear_bytes
clear_bytes:
        ld a,b
        or c
        ret z
        ld (hl),0
        cpi                     ; steps HL and counts BC; parity is odd when that reaches zero
        ret po
        push de
        ld d,h
        ld e,l
        dec hl
        ldir                    ; each byte is copied from the one before
        ex de,hl
        pop de
        ret

; LDIR, where BC may be zero.
        org at.copy_bytes
copy_bytes:
        ld a,b
        or c
        ret z
        ldir
        ret

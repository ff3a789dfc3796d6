; Bytes that programs read to tell which ROM they are on. Each gives the answer that sends them to the
; addresses which this ROM has.

        org $0036
        readable $0036,$0036    ;; Not 84, which would mean that PAUSE is at 0F32
        db 0

        org $0EEF
        readable $0EEF,$0EEF    ;; Not 21, which would mean that FAST is at 0F20
        db 0

        org $1736
        readable $1736,$1736    ;; D9, which means that decimal numbers are read at 14D9
        db $D9

; For emulators, in ASCII.
        org $1DFC
        db "fre"
        readable $1DFF,$1DFF    ;; FF, which means that no ZXpand is fitted
        db $FF

//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Three vectors, at 0, 32 and 49, cover a grid and no byte beyond it.

// By a cell's digit: its byte of a board, and whether it may hold a 9.
DATA lowDigits<>+0(SB)/8, $0x40201008040201ff
DATA lowDigits<>+8(SB)/8, $0x0000000000000080
GLOBL lowDigits<>(SB), RODATA|NOPTR, $16

DATA mayBeNine<>+0(SB)/8, $0x00000000000000ff
DATA mayBeNine<>+8(SB)/8, $0x000000000000ff00
GLOBL mayBeNine<>(SB), RODATA|NOPTR, $16

// By half of a single's byte. The low half gives the digit as if the high half
// were empty, and the high half gives what to take off that.
DATA lowHalf<>+0(SB)/8, $0x0000000300020109
DATA lowHalf<>+8(SB)/8, $0x0000000000000004
GLOBL lowHalf<>(SB), RODATA|NOPTR, $16

DATA highHalf<>+0(SB)/8, $0x0000000200030400
DATA highHalf<>+8(SB)/8, $0x0000000000000001
GLOBL highHalf<>(SB), RODATA|NOPTR, $16

#define SPLAT(byte, x, y) \
	MOVL         $byte, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// LOAD converts 32 cells, and leaves their nines in a register.
#define LOAD(at, nines) \
	VMOVDQU   at(SI), Y3; \
	VPMAXUB   Y3, Y2, Y2; \
	VPSHUFB   Y3, Y0, Y4; \
	VMOVDQU   Y4, at(DI); \
	VPSHUFB   Y3, Y1, Y4; \
	VPMOVMSKB Y4, nines

// func loadAVX2(boards []*board, puzzles []solver.Grid, results []solver.Result) (inRange bool)
TEXT ·loadAVX2(SB), NOSPLIT, $0-73
	MOVQ           boards_base+0(FP), BX
	MOVQ           puzzles_base+24(FP), SI
	MOVQ           puzzles_len+32(FP), CX
	MOVQ           results_base+48(FP), R9
	VBROADCASTI128 lowDigits<>(SB), Y0
	VBROADCASTI128 mayBeNine<>(SB), Y1
	SPLAT(9, X5, Y5)
	VMOVDQA        Y5, Y2 // the highest of 9 and all cells
	JMP            next

puzzle:
	PREFETCHT1 8192(SI) // for a later round; a prefetch cannot fault
	PREFETCHT1 8256(SI)
	PREFETCHT1 (R9)
	PREFETCHT1 64(R9)
	ADDQ       $const_resultBytes, R9

	MOVQ (BX), DI
	LOAD(0, AX)
	LOAD(32, DX)
	LOAD(49, R8)
	SHRL $15, R8
	MOVL AX, 81(DI)
	MOVL DX, 85(DI)
	MOVL R8, 89(DI)
	ADDQ $8, BX
	ADDQ $81, SI

next:
	SUBQ   $1, CX
	JCC    puzzle
	VPXOR  Y5, Y2, Y2
	VPTEST Y2, Y2
	SETEQ  inRange+72(FP)
	VZEROUPPER
	RET

// STORE converts 32 cells.
#define STORE(at) \
	VMOVDQU at(SI), Y3; \
	VPSRLW  $4, Y3, Y4; \
	VPAND   Y2, Y3, Y3; \
	VPAND   Y2, Y4, Y4; \
	VPSHUFB Y3, Y0, Y3; \
	VPSHUFB Y4, Y1, Y4; \
	VPSUBB  Y4, Y3, Y3; \
	VMOVDQU Y3, at(DI)

// func storeAVX2(solutions []*solver.Grid, boards []*board)
TEXT ·storeAVX2(SB), NOSPLIT, $0-48
	MOVQ           solutions_base+0(FP), DX
	MOVQ           boards_base+24(FP), BX
	MOVQ           boards_len+32(FP), CX
	VBROADCASTI128 lowHalf<>(SB), Y0
	VBROADCASTI128 highHalf<>(SB), Y1
	SPLAT(0x0f, X2, Y2)
	JMP            next

board:
	MOVQ (BX), SI
	MOVQ (DX), DI
	STORE(0)
	STORE(32)
	STORE(49)
	ADDQ $8, BX
	ADDQ $8, DX

next:
	SUBQ $1, CX
	JCC  board
	VZEROUPPER
	RET

// func splitAVX2(firsts, rests []*board)
TEXT ·splitAVX2(SB), NOSPLIT, $0-48
	MOVQ firsts_base+0(FP), R9
	MOVQ rests_base+24(FP), R10
	MOVQ rests_len+32(FP), R11
	XORL R12, R12
	JMP  next

board:
	MOVQ    (R9)(R12*8), DI
	MOVQ    (R10)(R12*8), SI
	MOVBLZX const_guessCell(SI), CX
	MOVBLZX const_guessDigits(SI), AX
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VMOVDQU 64(SI), Y2
	MOVBLZX (SI)(CX*1), BX
	MOVL    CX, DX
	SHRL    $5, DX
	MOVL    81(SI)(DX*4), R13
	BTRL    CX, R13
	ANDL    BX, AX
	MOVL    AX, R8
	NEGL    R8
	ANDL    R8, AX // the digit
	XORL    AX, BX
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	MOVB    AX, (DI)(CX*1)
	MOVL    R13, 81(DI)(DX*4)
	MOVB    BX, (SI)(CX*1)
	ADDQ    $1, R12

next:
	CMPQ R12, R11
	JLT  board
	VZEROUPPER
	RET

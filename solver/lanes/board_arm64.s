//go:build !purego

#include "textflag.h"

// Five vectors cover all of a grid but its last cell, which takes a sixth.

// By a cell's digit: its byte of a board, and whether it may hold a 9. Then the
// bit of each of sixteen cells in its byte of nines.
DATA loadTables<>+0(SB)/8, $0x40201008040201ff
DATA loadTables<>+8(SB)/8, $0x0000000000000080
DATA loadTables<>+16(SB)/8, $0x00000000000000ff
DATA loadTables<>+24(SB)/8, $0x000000000000ff00
DATA loadTables<>+32(SB)/8, $0x8040201008040201
DATA loadTables<>+40(SB)/8, $0x8040201008040201
GLOBL loadTables<>(SB), RODATA|NOPTR, $48

// LOAD converts 16 cells to bytes of a board, and leaves their nines in their place.
#define LOAD(cells, bytes) \
	VUMAX cells.B16, V19.B16, V19.B16;     \
	VTBL  cells.B16, [V16.B16], bytes.B16; \
	VTBL  cells.B16, [V17.B16], cells.B16; \
	VAND  V18.B16, cells.B16, cells.B16

// func loadNEON(boards []*board, puzzles []solver.Grid, results []solver.Result) (inRange bool)
TEXT ·loadNEON(SB), NOSPLIT, $0-73
	MOVD  boards_base+0(FP), R0
	MOVD  puzzles_base+24(FP), R1
	MOVD  puzzles_len+32(FP), R2
	MOVD  $loadTables<>(SB), R3
	VLD1  (R3), [V16.B16, V17.B16, V18.B16]
	VMOVI $9, V19.B16 // the highest of 9 and all cells
	CBZ   R2, done

puzzle:
	MOVD.P  8(R0), R3
	VLD1.P  64(R1), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1.P  16(R1), [V4.B16]
	VLD1R.P 1(R1), [V5.B16]
	LOAD(V0, V20)
	LOAD(V1, V21)
	LOAD(V2, V22)
	LOAD(V3, V23)
	LOAD(V4, V24)
	LOAD(V5, V25)

	// Adding neighbours, three times over, gathers the nines of eight cells in a byte.
	VADDP V1.B16, V0.B16, V0.B16
	VADDP V3.B16, V2.B16, V2.B16
	VADDP V5.B16, V4.B16, V4.B16
	VADDP V2.B16, V0.B16, V0.B16
	VADDP V4.B16, V4.B16, V4.B16
	VADDP V4.B16, V0.B16, V0.B16
	VEXT  $15, V0.B16, V25.B16, V25.B16 // the last cell, and then the nines

	VST1.P [V20.B16, V21.B16, V22.B16, V23.B16], 64(R3)
	VST1   [V24.B16, V25.B16], (R3)
	SUB    $1, R2
	CBNZ   R2, puzzle

done:
	VMOV V19.D[0], R0
	VMOV V19.D[1], R1
	MOVD $0x0909090909090909, R2
	CMP  R2, R0
	CCMP EQ, R2, R1, $0
	CSET EQ, R0
	MOVB R0, inRange+72(FP)
	RET

// STORE converts 16 cells. One less than a single's byte has as many bits as
// there are lower digits, also for a 9, whose byte is 0.
#define STORE(cells) \
	VSUB V16.B16, cells.B16, cells.B16; \
	VCNT cells.B16, cells.B16;          \
	VADD V16.B16, cells.B16, cells.B16

// func storeNEON(solutions []*solver.Grid, boards []*board)
TEXT ·storeNEON(SB), NOSPLIT, $0-48
	MOVD  solutions_base+0(FP), R0
	MOVD  boards_base+24(FP), R1
	MOVD  boards_len+32(FP), R2
	VMOVI $1, V16.B16
	CBZ   R2, done

board:
	MOVD.P 8(R0), R3
	MOVD.P 8(R1), R4
	VLD1.P 64(R4), [V0.B16, V1.B16, V2.B16, V3.B16]
	VLD1   (R4), [V4.B16, V5.B16]
	STORE(V0)
	STORE(V1)
	STORE(V2)
	STORE(V3)
	STORE(V4)
	STORE(V5)
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(R3)
	VST1.P [V4.B16], 16(R3)
	VST1   V5.B[0], (R3)
	SUB    $1, R2
	CBNZ   R2, board

done:
	RET

//go:build !purego

#include "textflag.h"

// Only SSE2, which every amd64 processor has.

// SPLAT fills x with the byte in AX.
#define SPLAT(x) \
	IMULL  $0x01010101, AX; \
	MOVQ   AX, x;           \
	PSHUFD $0, x, x

// IN_RANGE sets result to whether no byte of X4 is above 9.
#define IN_RANGE(result) \
	MOVL     $(127-9), AX; \
	SPLAT(X0);             \
	PADDUSB  X0, X4;       \
	PMOVMSKB X4, AX;       \
	TESTL    AX, AX;       \
	SETEQ    result

// HIGHEST raises the bytes of x to sixteen cells.
#define HIGHEST(at, x) \
	MOVOU  at(SI), X2; \
	PMAXUB X2, x

// func allInRange(grids []Grid) bool
TEXT ·allInRange(SB), NOSPLIT, $0-25
	MOVQ grids_base+0(FP), SI
	MOVQ grids_len+8(FP), CX
	PXOR X4, X4
	PXOR X5, X5
	JMP  next

grid:
	HIGHEST(0, X4)
	HIGHEST(16, X5)
	HIGHEST(32, X4)
	HIGHEST(48, X5)
	HIGHEST(64, X4)
	HIGHEST(65, X5)
	ADDQ $81, SI

next:
	DECQ   CX
	JGE    grid
	PMAXUB X5, X4
	IN_RANGE(ret+24(FP))
	RET

// SPELL adds '0' to sixteen cells, and the way from '0' to blank to the empty ones.
#define SPELL(at) \
	MOVOU   at(SI), X2; \
	PMAXUB  X2, X4;     \
	PXOR    X3, X3;     \
	PCMPEQB X2, X3;     \
	PAND    X1, X3;     \
	PADDB   X0, X2;     \
	PADDB   X3, X2;     \
	MOVOU   X2, at(DI)

// func spell(text *[81]byte, grid *Grid, blank byte) (ok bool)
TEXT ·spell(SB), NOSPLIT, $0-25
	MOVQ    text+0(FP), DI
	MOVQ    grid+8(FP), SI
	MOVL    $'0', AX
	SPLAT(X0)
	MOVBLZX blank+16(FP), AX
	SPLAT(X1)
	PSUBB   X0, X1
	PXOR    X4, X4
	SPELL(0)
	SPELL(16)
	SPELL(32)
	SPELL(48)
	SPELL(64)
	SPELL(65)
	IN_RANGE(ok+24(FP))
	RET

// COUNT adds 1 to a byte of X1 for each of sixteen cells that is not blank.
#define COUNT(at) \
	MOVOU  at(SI), X2; \
	PMINUB X0, X2;     \
	PADDB  X2, X1

// func countClues(grid *Grid) int
TEXT ·countClues(SB), NOSPLIT, $0-16
	MOVQ    grid+0(FP), SI
	MOVL    $1, AX
	SPLAT(X0)
	MOVBLZX 80(SI), AX
	MOVQ    AX, X1
	PMINUB  X0, X1
	COUNT(0)
	COUNT(16)
	COUNT(32)
	COUNT(48)
	COUNT(64)

	// Sum the bytes of each half, then the halves.
	PXOR   X0, X0
	PSADBW X0, X1
	PSHUFD $0xEE, X1, X2
	PADDQ  X2, X1
	MOVQ   X1, ret+8(FP)
	RET

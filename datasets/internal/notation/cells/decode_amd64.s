//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Only SSE2, which every amd64 processor has.

#define dots     X0
#define zeros    X1
#define anyDot   X2
#define greatest X3
#define least    X4

#define SPLAT(word, x) \
	MOVL   word, AX; \
	MOVQ   AX, x;    \
	PSHUFD $0, x, x

// SIXTEEN decodes that many cells. Characters other than digits and dots come
// out above 9.
#define SIXTEEN(at) \
	MOVOU   at(SI), X5;   \
	MOVO    X5, X6;       \
	PCMPEQB dots, X6;     \
	PSUBB   zeros, X5;    \
	POR     X6, anyDot;   \
	PANDN   X5, X6;       \
	PMAXUB  X6, greatest; \
	PMINUB  X6, least;    \
	MOVOU   X6, at(DI)

// func Decode(grid *solver.Grid, text *[81]byte) Blanks
TEXT ·Decode(SB), NOSPLIT, $0-17
	MOVQ grid+0(FP), DI
	MOVQ text+8(FP), SI
	SPLAT($0x2E2E2E2E, dots)
	SPLAT($0x30303030, zeros)
	PXOR anyDot, anyDot
	PXOR greatest, greatest
	MOVO zeros, least

	SIXTEEN(0)
	SIXTEEN(16)
	SIXTEEN(32)
	SIXTEEN(48)
	SIXTEEN(64)
	SIXTEEN(65)

	MOVL $const_Full, BX

	PXOR     X5, X5
	PCMPEQB  X5, least
	PMOVMSKB least, AX
	MOVL     $const_Zeros, CX
	TESTL    AX, AX
	CMOVLNE  CX, BX

	PMOVMSKB anyDot, AX
	MOVL     $const_Marks, CX
	TESTL    AX, AX
	CMOVLNE  CX, BX

	// Adding 0x76 sets the top bit of whatever is above 9.
	SPLAT($0x76767676, X5)
	PADDUSB  X5, greatest
	PMOVMSKB greatest, AX
	MOVL     $const_Bad, CX
	TESTL    AX, AX
	CMOVLNE  CX, BX

	MOVB BX, ret+16(FP)
	RET

#include "funcdata.h"

// func scramble(n int) int
TEXT ·scramble(SB), 0, $16-16
	NO_LOCAL_POINTERS
	MOVQ	$-1, R14
	PCMPEQB	X15, X15
	MOVQ	n+0(FP), AX
	MOVQ	AX, 0(SP)
	CALL	·double(SB)
	MOVQ	8(SP), AX
	MOVQ	AX, ret+8(FP)
	MOVQ	$-1, R14
	PCMPEQB	X15, X15
	RET

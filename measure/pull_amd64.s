//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The number of bits in each of 0 to 15, and then a mask for half a byte.
DATA  halfBytes<>+0(SB)/8, $0x0302020102010100
DATA  halfBytes<>+8(SB)/8, $0x0403030203020201
DATA  halfBytes<>+16(SB)/8, $0x0f0f0f0f0f0f0f0f
GLOBL halfBytes<>(SB), RODATA|NOPTR, $24

// TAKE adds to Y0 the sources of the neighbour at the given offset from SI.
#define TAKE(offset) \
	MOVL offset(SI), DX \
	SHLQ $5, DX         \
	VPOR (R10)(DX*1), Y0, Y0

// func pullAVX2(w *wave, first int, nodes uint64) (full uint64)
TEXT ·pullAVX2(SB), NOSPLIT, $0-32
	MOVQ w+0(FP), R13
	MOVQ first+8(FP), CX
	MOVQ nodes+16(FP), BX
	MOVQ wave_start(R13), R8
	LEAQ (R8)(CX*4), R8          // start[first:]
	MOVQ wave_adjacent(R13), R9
	MOVQ wave_reached(R13), R10
	SHLQ $5, CX
	MOVQ wave_next(R13), R11
	ADDQ CX, R11                 // next[first:]
	XORL AX, AX                  // full

	VMOVDQU        wave_all(R13), Y3
	VMOVDQU        wave_held(R13), Y4
	VBROADCASTI128 halfBytes<>+0(SB), Y5
	VPBROADCASTQ   halfBytes<>+16(SB), Y6
	VPXOR          Y7, Y7, Y7

node:
	TZCNTQ BX, CX                // which acts as BSF where it is missing
	MOVL   (R8)(CX*4), SI
	MOVL   4(R8)(CX*4), DI
	SUBL   SI, DI                // how many neighbours are left
	LEAQ   (R9)(SI*4), SI        // the next of them
	VPXOR  Y0, Y0, Y0
	CMPL   DI, $8
	JHI    many

few:
	TAKE(0)
	ADDQ $4, SI
	DECL DI
	JNZ  few

store:
	SHLQ    $5, CX
	VMOVDQU Y0, (R11)(CX*1)

	// Count the bits of each half byte by table, and sum them by word.
	VPSRLW  $4, Y0, Y1
	VPAND   Y6, Y0, Y2
	VPAND   Y6, Y1, Y1
	VPSHUFB Y2, Y5, Y2
	VPSHUFB Y1, Y5, Y1
	VPADDB  Y2, Y1, Y1
	VPSADBW Y7, Y1, Y1
	VPADDQ  Y1, Y4, Y4

	VPTEST Y3, Y0                // sets the carry if the node has all
	SBBQ   R12, R12
	LEAQ   -1(BX), DX
	ANDQ   BX, DX                // the nodes after this one
	XORQ   DX, BX
	ANDQ   BX, R12
	ORQ    R12, AX
	MOVQ   DX, BX
	TESTQ  BX, BX
	JNZ    node

	VMOVDQU Y4, wave_held(R13)
	VZEROUPPER
	MOVQ    AX, full+24(FP)
	RET

many:
	TAKE(0)
	TAKE(4)
	TAKE(8)
	TAKE(12)
	TAKE(16)
	TAKE(20)
	TAKE(24)
	TAKE(28)
	VPTEST Y3, Y0
	JCS    store
	ADDQ   $32, SI
	SUBL   $8, DI
	CMPL   DI, $8
	JHI    many
	JMP    few

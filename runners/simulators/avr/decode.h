/* The plain instructions: those that touch only registers, flags, RAM and the program counter. */
#ifndef CYCLELOCK_AVR_DECODE_H
#define CYCLELOCK_AVR_DECODE_H

#include <stdbool.h>
#include <stdint.h>

/* clang-format off */
enum kind {
    NOT_PLAIN,
    ADD, ADC, SUB, SBC, CP, CPC, AND, OR, EOR, MOV, MOVW, MUL,
    SUBI, SBCI, CPI, ANDI, ORI, LDI, ADIW, SBIW,
    COM, NEG, INC, DEC, SWAP, ASR, LSR, ROR, BST, BLD,
    LOAD, LOAD_INCREMENT, LOAD_DECREMENT, LOAD_DIRECT, LPM, LPM_INCREMENT, POP,
    STORE, STORE_INCREMENT, STORE_DECREMENT, STORE_DIRECT, PUSH,
    BRCS, BRCC, BREQ, BRNE, BRMI, BRPL, BRLT, BRGE, CPSE, SBRC, SBRS,
    JUMP, CALL, RET,
};
/* clang-format on */

struct instruction {
    uint8_t kind;
    uint8_t cycles; /* of a branch or a skip, when it falls through */
    uint8_t words;
    uint8_t first;    /* a register */
    uint8_t second;   /* a register, a pointer's low register, a constant or a bit's mask */
    uint16_t operand; /* a displacement, an address, or the word at which a jump or skip lands */
};

bool is_skip(uint16_t opcode);

/* `code` has `count` words and two more to look ahead into. */
struct instruction decode(const uint16_t *code, uint32_t count, uint32_t at);

#endif

/* Encodings and cycles are those of the AVR Instruction Set Manual for a 16-bit program counter. */
#include "decode.h"

#include <stddef.h>

enum { X = 26, Y = 28, Z = 30 };

/* clang-format off */
enum form {
    ONE_REGISTER, TWO_REGISTERS, PAIRS, CONSTANT, PAIR_CONSTANT, BIT,
    POINTER, DISPLACED, DIRECT, BRANCH, RELATIVE, ABSOLUTE,
};

static const struct encoding {
    uint16_t mask, bits;
    uint8_t kind, form, cycles, pointer;
} encodings[] = {
    {0xFC00, 0x0C00, ADD, TWO_REGISTERS, 1, 0},  {0xFC00, 0x1C00, ADC, TWO_REGISTERS, 1, 0},
    {0xFC00, 0x1800, SUB, TWO_REGISTERS, 1, 0},  {0xFC00, 0x0800, SBC, TWO_REGISTERS, 1, 0},
    {0xFC00, 0x1400, CP, TWO_REGISTERS, 1, 0},   {0xFC00, 0x0400, CPC, TWO_REGISTERS, 1, 0},
    {0xFC00, 0x2000, AND, TWO_REGISTERS, 1, 0},  {0xFC00, 0x2800, OR, TWO_REGISTERS, 1, 0},
    {0xFC00, 0x2400, EOR, TWO_REGISTERS, 1, 0},  {0xFC00, 0x2C00, MOV, TWO_REGISTERS, 1, 0},
    {0xFC00, 0x9C00, MUL, TWO_REGISTERS, 2, 0},  {0xFC00, 0x1000, CPSE, TWO_REGISTERS, 1, 0},
    {0xFF00, 0x0100, MOVW, PAIRS, 1, 0},
    {0xF000, 0x5000, SUBI, CONSTANT, 1, 0},      {0xF000, 0x4000, SBCI, CONSTANT, 1, 0},
    {0xF000, 0x7000, ANDI, CONSTANT, 1, 0},      {0xF000, 0x6000, ORI, CONSTANT, 1, 0},
    {0xF000, 0x3000, CPI, CONSTANT, 1, 0},       {0xF000, 0xE000, LDI, CONSTANT, 1, 0},
    {0xFF00, 0x9600, ADIW, PAIR_CONSTANT, 2, 0}, {0xFF00, 0x9700, SBIW, PAIR_CONSTANT, 2, 0},
    {0xFE0F, 0x9400, COM, ONE_REGISTER, 1, 0},   {0xFE0F, 0x9401, NEG, ONE_REGISTER, 1, 0},
    {0xFE0F, 0x9403, INC, ONE_REGISTER, 1, 0},   {0xFE0F, 0x940A, DEC, ONE_REGISTER, 1, 0},
    {0xFE0F, 0x9402, SWAP, ONE_REGISTER, 1, 0},  {0xFE0F, 0x9405, ASR, ONE_REGISTER, 1, 0},
    {0xFE0F, 0x9406, LSR, ONE_REGISTER, 1, 0},   {0xFE0F, 0x9407, ROR, ONE_REGISTER, 1, 0},
    {0xFE0F, 0x900F, POP, ONE_REGISTER, 2, 0},   {0xFE0F, 0x920F, PUSH, ONE_REGISTER, 2, 0},
    {0xFE08, 0xFA00, BST, BIT, 1, 0},            {0xFE08, 0xF800, BLD, BIT, 1, 0},
    {0xFE08, 0xFC00, SBRC, BIT, 1, 0},           {0xFE08, 0xFE00, SBRS, BIT, 1, 0},
    {0xFE0F, 0x900C, LOAD, POINTER, 2, X},           {0xFE0F, 0x920C, STORE, POINTER, 2, X},
    {0xD208, 0x8008, LOAD, DISPLACED, 2, Y},         {0xD208, 0x8208, STORE, DISPLACED, 2, Y},
    {0xD208, 0x8000, LOAD, DISPLACED, 2, Z},         {0xD208, 0x8200, STORE, DISPLACED, 2, Z},
    {0xFE0F, 0x900D, LOAD_INCREMENT, POINTER, 2, X}, {0xFE0F, 0x920D, STORE_INCREMENT, POINTER, 2, X},
    {0xFE0F, 0x9009, LOAD_INCREMENT, POINTER, 2, Y}, {0xFE0F, 0x9209, STORE_INCREMENT, POINTER, 2, Y},
    {0xFE0F, 0x9001, LOAD_INCREMENT, POINTER, 2, Z}, {0xFE0F, 0x9201, STORE_INCREMENT, POINTER, 2, Z},
    {0xFE0F, 0x900E, LOAD_DECREMENT, POINTER, 2, X}, {0xFE0F, 0x920E, STORE_DECREMENT, POINTER, 2, X},
    {0xFE0F, 0x900A, LOAD_DECREMENT, POINTER, 2, Y}, {0xFE0F, 0x920A, STORE_DECREMENT, POINTER, 2, Y},
    {0xFE0F, 0x9002, LOAD_DECREMENT, POINTER, 2, Z}, {0xFE0F, 0x9202, STORE_DECREMENT, POINTER, 2, Z},
    {0xFE0F, 0x9000, LOAD_DIRECT, DIRECT, 2, 0},     {0xFE0F, 0x9200, STORE_DIRECT, DIRECT, 2, 0},
    {0xFE0F, 0x9004, LPM, POINTER, 3, Z},            {0xFE0F, 0x9005, LPM_INCREMENT, POINTER, 3, Z},
    {0xFC07, 0xF000, BRCS, BRANCH, 1, 0},        {0xFC07, 0xF400, BRCC, BRANCH, 1, 0},
    {0xFC07, 0xF001, BREQ, BRANCH, 1, 0},        {0xFC07, 0xF401, BRNE, BRANCH, 1, 0},
    {0xFC07, 0xF002, BRMI, BRANCH, 1, 0},        {0xFC07, 0xF402, BRPL, BRANCH, 1, 0},
    {0xFC07, 0xF004, BRLT, BRANCH, 1, 0},        {0xFC07, 0xF404, BRGE, BRANCH, 1, 0},
    {0xF000, 0xC000, JUMP, RELATIVE, 2, 0},      {0xF000, 0xD000, CALL, RELATIVE, 3, 0},
    {0xFFFF, 0x940C, JUMP, ABSOLUTE, 3, 0},      {0xFFFF, 0x940E, CALL, ABSOLUTE, 4, 0},
    {0xFFFF, 0x9508, RET, ONE_REGISTER, 4, 0},
};
/* clang-format on */

static const struct encoding *encoding_of(uint16_t opcode) {
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++)
        if ((opcode & encodings[i].mask) == encodings[i].bits)
            return &encodings[i];
    return NULL;
}

static uint8_t words_of(uint16_t opcode) {
    return (opcode & 0xFC0F) == 0x9000 || (opcode & 0xFE0C) == 0x940C ? 2 : 1;
}

bool is_skip(uint16_t opcode) {
    return (opcode & 0xFC00) == 0x1000 || (opcode & 0xFC08) == 0xFC00 ||
           (opcode & 0xFD00) == 0x9900;
}

static int32_t signed_field(uint16_t bits, unsigned width) {
    return (int32_t)((uint32_t)bits << (32 - width)) >> (32 - width);
}

struct instruction decode(const uint16_t *code, uint32_t count, uint32_t at) {
    static const struct instruction not_plain;
    uint16_t opcode = code[at];
    const struct encoding *found = encoding_of(opcode);
    if (!found)
        return not_plain;
    struct instruction in = {found->kind,      found->cycles,  words_of(opcode),
                             opcode >> 4 & 31, found->pointer, 0};
    uint32_t next = at + in.words, target = 0;
    switch (found->form) {
    case TWO_REGISTERS:
        in.second = (opcode >> 5 & 16) | (opcode & 15);
        break;
    case PAIRS:
        in.first = opcode >> 3 & 30;
        in.second = opcode << 1 & 30;
        break;
    case CONSTANT:
        in.first |= 16;
        in.second = (opcode >> 4 & 0xF0) | (opcode & 15);
        break;
    case PAIR_CONSTANT:
        in.first = 24 | (opcode >> 3 & 6);
        in.second = (opcode >> 2 & 0x30) | (opcode & 15);
        break;
    case BIT:
        in.second = 1 << (opcode & 7);
        break;
    case POINTER:
        /* The manual leaves open what happens to a register that is also the moving pointer. */
        if ((in.first & ~1) == in.second && in.kind != LOAD && in.kind != STORE && in.kind != LPM)
            return not_plain;
        break;
    case DISPLACED:
        in.operand = (opcode >> 8 & 0x20) | (opcode >> 7 & 0x18) | (opcode & 7);
        break;
    case DIRECT:
        in.operand = code[at + 1];
        break;
    case BRANCH:
        in.operand = target = next + signed_field(opcode >> 3, 7);
        break;
    case RELATIVE:
        in.operand = target = next + signed_field(opcode, 12);
        break;
    case ABSOLUTE:
        in.operand = target = code[at + 1];
        break;
    }
    if (is_skip(opcode))
        in.operand = target = next + words_of(code[next]);
    return next < count && target < count ? in : not_plain;
}

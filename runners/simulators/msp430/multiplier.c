#include "multiplier.h"

/* The words from BASE on. */
enum { MPY, MPYS, MAC, MACS, OP2, RESLO, RESHI, SUMEXT, WORDS };
enum { BASE = 0x130 };

static uint16_t held[WORDS], mode = MPY, first_factor;

bool is_multiplier(uint16_t address) {
    return address >= BASE && address < BASE + 2 * WORDS && address % 2 == 0;
}

static void multiply(uint16_t second_factor) {
    bool is_signed = mode == MPYS || mode == MACS;
    uint64_t result = is_signed ? (uint32_t)((int16_t)first_factor * (int16_t)second_factor)
                                : (uint32_t)first_factor * second_factor;
    if (mode >= MAC)
        result += (uint32_t)held[RESHI] << 16 | held[RESLO];
    held[RESLO] = (uint16_t)result;
    held[RESHI] = (uint16_t)(result >> 16);
    held[SUMEXT] = (uint16_t)(is_signed ? -(held[RESHI] >> 15) : (int)(result >> 32));
}

uint16_t multiplier_read(uint16_t address) {
    return held[(address - BASE) / 2];
}

void multiplier_write(uint16_t address, uint16_t value) {
    uint16_t word = (address - BASE) / 2;
    if (word <= MACS) {
        mode = word;
        first_factor = value;
    } else if (word == OP2) {
        multiply(value);
    } else {
        held[word] = value;
    }
}

/* The 16-bit hardware multiplier. It has no delay, so it needs no clock. */
#ifndef CYCLELOCK_MSP430_MULTIPLIER_H
#define CYCLELOCK_MSP430_MULTIPLIER_H

#include <stdbool.h>
#include <stdint.h>

bool is_multiplier(uint16_t address);
uint16_t multiplier_read(uint16_t address);
void multiplier_write(uint16_t address, uint16_t value);

#endif

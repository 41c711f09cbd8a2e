/* As much of the watchdog, USCI_A0, Timer_A and the multiplier as the firmware uses. */
#ifndef CYCLELOCK_MSP430_PERIPHERALS_H
#define CYCLELOCK_MSP430_PERIPHERALS_H

#include <stdbool.h>
#include <stdint.h>

enum { PERIPHERALS_END = 0x200 };

uint16_t peripheral_read(uint16_t address);
void peripheral_write(uint16_t address, uint16_t value);

/* Before this time, peripherals_advance need not be called. */
uint64_t peripherals_next_event(void);

/* Brings the timer and the watchdog up to `now`. Returns whether the timer asks for its interrupt.
 */
bool peripherals_advance(void);

#endif

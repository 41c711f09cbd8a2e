/* What the constant-time check sees of an AVR. No instruction's time depends on its operands. */
#ifndef CYCLELOCK_AVR_LEAKS_H
#define CYCLELOCK_AVR_LEAKS_H

#include <simavr/sim_avr.h>

/* Before the instruction at the program counter is executed. */
void trace_operands(avr_t *avr, uint16_t opcode);

/* After an instruction. */
void trace_course(avr_flashaddr_t from, avr_flashaddr_t to, uint16_t opcode,
                  avr_cycle_count_t cycles);

enum { NO_POINTER = 0 };
/* The register pair through which an instruction reaches RAM or flash. */
unsigned pointer_of(uint16_t opcode);

#endif

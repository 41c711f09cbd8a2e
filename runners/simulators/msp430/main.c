/* Interprets an MSP430 image, and watches the cycles and the stack of each call. */
#include "cpu.h"
#include "machine.h"
#include "memory.h"
#include "peripherals.h"
#include "plain.h"
#include "session.h"
#include "timing.h"
#include "trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ERASED = 0xFFFF };

uint64_t now;
uint16_t executing;
static uint64_t last_input;

static struct {
    bool open;
    uint16_t return_address, entry_stack, lowest_stack;
    uint64_t cycles;
} call = {.lowest_stack = UINT16_MAX};

/* The flash never changes, so each instruction is decoded once. */
static struct step {
    struct instruction instruction;
    uint8_t cycles;
} steps[1 << 15];

void crash(const char *cause) {
    report_end("crashed", call.lowest_stack, "%s at 0x%" PRIx16, cause, executing);
}

void await_input(void) {
    if (call.open) {
        /* The runner waits too. What the firmware said on its way here may tell it more. */
        fflush(NULL);
        crash("the call strayed into a wait for input");
    }
    serial_wait();
}

uint8_t take_input(void) {
    last_input = now;
    return serial_read();
}

static const struct step *step_at(uint16_t address) {
    struct step *step = &steps[address / 2];
    if (!step->cycles) {
        if (address >= VECTORS || memory_fetch(address) == ERASED)
            crash("execution left the image");
        step->instruction = decode(address);
        step->cycles = (uint8_t)cycles_of(&step->instruction);
        plain_learn(address, &step->instruction, step->cycles);
    }
    return step;
}

static void watch_call(void) {
    uint16_t stack = registers[SP];
    if (!call.open) {
        if (registers[PC] != settings.window)
            return;
        call.open = true;
        call.return_address = memory_read(stack, false);
        call.entry_stack = call.lowest_stack = stack;
        call.cycles = 0;
        plain_stop_at(call.return_address);
        trace_begin();
    } else if (stack < call.lowest_stack) {
        call.lowest_stack = stack;
        if (stack < settings.stack_floor)
            report_end("out_of_ram", stack, "the stack reached the static data");
    } else if (stack > settings.ram.origin + settings.ram.size) {
        report_end("out_of_ram", 0, "the stack pointer left RAM");
    } else if (registers[PC] == call.return_address) {
        call.open = false;
        report_call(call.cycles, call.entry_stack, call.lowest_stack);
    }
}

static void declassify(void) {
    enum { FIRST_ARGUMENT = 12 };
    /* A length of 64 bits does not fit in the remaining registers, so it is on the stack. */
    uint16_t length = memory_read(registers[SP] + 2, false);
    uint8_t *bytes = memory_in_ram(registers[FIRST_ARGUMENT], length);
    if (bytes)
        trace_declassify(bytes, length);
}

/* Returns whether any instruction ran. */
static bool run_stretch(void) {
    uint64_t before = now, deadline, event = peripherals_next_event();
    if (__builtin_add_overflow(last_input + 1, settings.cycle_limit, &deadline) || event < deadline)
        deadline = event;
    plain_run(deadline, call.open ? call.lowest_stack : 0);
    return now != before;
}

static enum operation run_step(void) {
    executing = registers[PC];
    const struct step *step = step_at(executing);
    cpu_execute(&step->instruction);
    /* Its accesses were traced as it made them. */
    if (tracing && registers[PC] != step->instruction.next)
        trace_event(TRACE_BRANCH, executing, registers[PC]);
    now += step->cycles;
    return step->instruction.operation;
}

int main(int count, char **arguments) {
    session_start(count, arguments);
    memory_load_image();
    registers[PC] = memory_fetch(RESET_VECTOR);
    /* For the tests, which hold plain.c against cpu.c. */
    bool only_steps = getenv("CYCLELOCK_ONLY_STEPS");
    plain_stop_at((uint16_t)settings.window);
    plain_stop_at((uint16_t)settings.declassify);
    bool in_interrupt = false;
    for (;;) {
        uint64_t before = now;
        if (in_interrupt) {
            in_interrupt = run_step() != RETI;
        } else {
            if (only_steps || !run_stretch())
                run_step();
            call.cycles += now - before;
        }
        if (tracing && registers[PC] == settings.declassify)
            declassify();
        watch_call();
        if (registers[SR] & CPU_OFF)
            crash("the CPU was put to sleep");

        if (peripherals_advance() && registers[SR] & INTERRUPTS_ON) {
            cpu_interrupt(TIMER_VECTOR);
            now += INTERRUPT_ENTRY_CYCLES;
            in_interrupt = true;
        }
        if (now - last_input > settings.cycle_limit)
            report_end("timeout", call.lowest_stack, "no reply within %" PRIu64 " cycles",
                       settings.cycle_limit);
    }
}

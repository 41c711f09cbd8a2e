/* Steps libsimavr one instruction at a time, to mend its faults and to watch the stack. Stretches
 * in which nothing needs watching go to plain.c. */
#include "decode.h"
#include "leaks.h"
#include "plain.h"
#include "serial.h"
#include "session.h"
#include "trace.h"

#include <simavr/sim_avr.h>
#include <simavr/sim_core.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { INTERRUPT_ENTRY_CYCLES = 4, STACK_WRITE_PATIENCE = 4 };
enum { OPCODE_RETI = 0x9518, OPCODE_SPM = 0x95E8, OPCODE_BRNE_TO_PREVIOUS = 0xF7F1 };

static bool engine_complained, only_steps;
/* How many more instructions the other half of the stack pointer is awaited for. */
static int patience;

static struct {
    bool open;
    avr_flashaddr_t return_address;
    uint32_t entry_stack, lowest_stack;
    uint64_t cycles;
} call = {.lowest_stack = UINT32_MAX};

/* libsimavr only logs an undefined instruction, and carries on. */
static void note_errors(avr_t *avr, const int level, const char *format, va_list values) {
    (void)avr, (void)format, (void)values;
    engine_complained |= level == LOG_ERROR;
}

static avr_t *make_chip(const char *name) {
    avr_global_logger_set(note_errors);
    avr_t *avr = avr_make_mcu_by_name(name);
    if (!avr || avr_init(avr))
        session_fail("libsimavr has no core %s", name);
    if (settings.image_size > avr->flashend + 1)
        session_fail("the image is larger than the flash");
    /* libsimavr carries out a wild access after reporting it, so every address must be ours. */
    avr->data = memcpy(calloc(1, 1 << 17), avr->data, avr->ramend + 1);
    avr->flash = memset(calloc(1, 1 << 25), 0xFF, avr->flashend + 1);
    memcpy(avr->flash, settings.image, settings.image_size);
    avr->codeend = avr->flashend;
    avr->state = cpu_Running;
    engine_complained = false;
    return avr;
}

static uint16_t opcode_at(const avr_t *avr, avr_flashaddr_t address) {
    return (uint16_t)(avr->flash[address] | avr->flash[address + 1] << 8);
}

/* simavr 1.6 skips some adiw and sbiw as if they were two words long; later versions never do. */
static bool skipped_too_far(const avr_t *avr, uint16_t opcode, avr_flashaddr_t next) {
    return next == avr->pc + 6 && is_skip(opcode) &&
           (opcode_at(avr, avr->pc + 2) & 0xFE00) == 0x9600;
}

/* Between the writes of its two halves the stack pointer means nothing. */
static bool stack_pointer_is_whole(uint16_t opcode) {
    static int half_written;
    if ((opcode & 0xFE0C) == 0xBE0C && (opcode & 3) % 3 != 0) { /* out SPL or out SPH */
        int half = opcode & 3;
        patience = patience && half != half_written ? 0 : STACK_WRITE_PATIENCE;
        half_written = half;
    } else if (patience) {
        patience--;
    }
    return !patience;
}

static void watch_call(const avr_t *avr) {
    uint32_t stack = (uint32_t)(avr->data[R_SPL] | avr->data[R_SPH] << 8) + 1;
    if (!call.open) {
        if (!settings.window || avr->pc != settings.window)
            return;
        call.open = true;
        call.return_address = (avr_flashaddr_t)(avr->data[stack] << 8 | avr->data[stack + 1]) << 1;
        call.entry_stack = call.lowest_stack = stack;
        call.cycles = 0;
        plain_stop_at(call.return_address);
        trace_begin();
    } else if (stack < call.lowest_stack) {
        call.lowest_stack = stack;
        if (stack < settings.stack_floor)
            report_end("out_of_ram", stack, "the stack reached the static data");
    } else if (stack > avr->ramend + 1u) {
        report_end("out_of_ram", 0, "the stack pointer left RAM");
    } else if (avr->pc == call.return_address) {
        call.open = false;
        report_call(call.cycles, call.entry_stack, call.lowest_stack);
    }
}

static void crash(const avr_t *avr, const char *cause) {
    report_end("crashed", call.lowest_stack, "%s at 0x%" PRIx32, cause, avr->pc);
}

void await_input(const avr_t *avr) {
    if (call.open) {
        /* The runner waits too. What the firmware said on its way here may tell it more. */
        fflush(NULL);
        crash(avr, "the call strayed into a wait for input");
    }
    serial_wait();
}

static bool is_delay_loop(const avr_t *avr, avr_flashaddr_t address) {
    return (opcode_at(avr, address) & 0xFE0F) == 0x940A &&
           opcode_at(avr, address + 2) == OPCODE_BRNE_TO_PREVIOUS;
}

/* Runs all but the last round of a `dec` and `brne` loop at once. Returns the cycles passed. */
static unsigned hasten_delay(avr_t *avr, uint16_t opcode) {
    if (!is_delay_loop(avr, avr->pc))
        return 0;
    uint8_t *counter = &avr->data[opcode >> 4 & 31];
    unsigned cycles = 3 * (uint8_t)(*counter - 1);
    *counter = 1;
    avr->cycle += cycles;
    return cycles;
}

static void prepare_stretches(const avr_t *avr) {
    /* For the tests, which hold plain.c against libsimavr. */
    only_steps = getenv("CYCLELOCK_ONLY_STEPS");
    plain_start(avr);
    plain_stop_at(0);
    plain_stop_at(settings.window);
    plain_stop_at(settings.declassify);
    for (avr_flashaddr_t address = 0; address < settings.image_size; address += 2)
        if (is_delay_loop(avr, address))
            plain_stop_at(address);
}

/* Returns the cycles passed, which end with the instruction after which something falls due. */
static avr_cycle_count_t run_stretch(avr_t *avr, avr_cycle_count_t last_input) {
    if (only_steps || patience || avr->interrupt_state)
        return 0;
    avr_cycle_count_t before = avr->cycle, deadline;
    if (__builtin_add_overflow(last_input + 1, settings.cycle_limit, &deadline))
        deadline = UINT64_MAX;
    if (avr->cycle_timers.timer && avr->cycle_timers.timer->when < deadline)
        deadline = avr->cycle_timers.timer->when;
    plain_run(avr, deadline, call.open ? call.lowest_stack : 0);
    return avr->cycle - before;
}

static avr_cycle_count_t step(avr_t *avr, uint16_t opcode) {
    if (tracing)
        trace_operands(avr, opcode);
    avr_cycle_count_t before = avr->cycle;
    avr->run_cycle_count = 1;
    avr_flashaddr_t next = avr_run_one(avr);
    if (avr->state != cpu_Running || engine_complained)
        crash(avr, "an access outside RAM or an undefined instruction");
    if (skipped_too_far(avr, opcode, next)) {
        next -= 2;
        avr->cycle--;
    }
    if (tracing)
        trace_course(avr->pc, next, opcode, avr->cycle - before);
    avr->pc = next;
    /* The flash may have changed since it was decoded. */
    only_steps |= opcode == OPCODE_SPM;
    return avr->cycle - before;
}

int main(int count, char **arguments) {
    session_start(count, arguments);
    char name[32] = "";
    unsigned clock_hz, baud;
    bool on_pins = sscanf(settings.core, "%31[^:]:%u/%u", name, &clock_hz, &baud) == 3;
    avr_t *avr = make_chip(name);
    avr_cycle_count_t *last_input =
        on_pins ? pins_attach(avr, (double)clock_hz / baud) : usart_attach(avr);
    prepare_stretches(avr);
    bool in_interrupt = false;
    for (;;) {
        if (avr->pc >= settings.image_size)
            crash(avr, "execution left the image");
        /* Reported from here, with the stack's depth: an overrun often ends in a return to 0. */
        if (avr->pc == 0 && call.open)
            crash(avr, "the firmware restarted");
        uint16_t opcode = opcode_at(avr, avr->pc);
        /* Only the serial port's delays are hastened, and they do not count against the limit. */
        if (!call.open && !avr->sreg[S_I])
            *last_input += hasten_delay(avr, opcode);
        avr_cycle_count_t cycles = run_stretch(avr, *last_input);
        if (!cycles)
            cycles = step(avr, opcode);
        if (!in_interrupt)
            call.cycles += cycles;
        else if (opcode == OPCODE_RETI)
            in_interrupt = false;
        if (stack_pointer_is_whole(opcode))
            watch_call(avr);

        if (avr->cycle_timers.timer && avr->cycle_timers.timer->when <= avr->cycle)
            avr_cycle_timer_process(avr);
        if (avr->interrupt_state) {
            avr_flashaddr_t interrupted = avr->pc;
            avr_service_interrupts(avr);
            if (avr->pc != interrupted) {
                /* libsimavr charges nothing for entering an interrupt. */
                avr->cycle += INTERRUPT_ENTRY_CYCLES;
                in_interrupt = true;
            }
        }
        if (avr->cycle - *last_input > settings.cycle_limit)
            report_end("timeout", call.lowest_stack, "no reply within %" PRIu64 " cycles",
                       settings.cycle_limit);
    }
}

/* Counts the instructions of ARM, MIPS and RISC-V firmware on Unicorn. */
#include "machine.h"
#include "watch.h"

#include <inttypes.h>

static const char *name_of(uint32_t exception) {
    switch (machine.core->architecture) {
    case UC_ARCH_MIPS:
        if (exception == 12 || exception == 13)
            return "an unaligned or privileged address";
        return exception == 20 ? "an undefined instruction" : "a CPU exception";
    case UC_ARCH_RISCV:
        return exception == 2 ? "an undefined instruction" : "a CPU exception";
    default:
        return exception == 1 ? "an undefined instruction" : "a CPU exception";
    }
}

static void on_exception(uc_engine *engine, uint32_t exception, void *unused) {
    (void)engine, (void)unused;
    if (machine.core->load != linux_load || !linux_system_call(exception))
        crash("%s", name_of(exception));
}

static bool on_bad_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                          int64_t value, void *unused) {
    (void)engine, (void)size, (void)value, (void)unused;
    bool writes = type == UC_MEM_WRITE_UNMAPPED || type == UC_MEM_WRITE_PROT;
    bool reads = type == UC_MEM_READ_UNMAPPED || type == UC_MEM_READ_PROT;
    crash("a wild %s 0x%" PRIx64, writes ? "write to" : reads ? "read from" : "jump to", address);
}

int main(int count, char **arguments) {
    session_start(count, arguments);
    machine_start();
    uint32_t entry = machine.core->load();
    add_hook(UC_HOOK_INTR, on_exception, 1, 0);
    add_hook(UC_HOOK_MEM_INVALID, on_bad_access, 1, 0);
    watch_run(entry);
}

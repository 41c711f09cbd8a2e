/* Lets translated code store to RAM directly. */
#ifndef CYCLELOCK_FAST_STORES_H
#define CYCLELOCK_FAST_STORES_H

/* Call this on ARM before code in RAM runs: the engine must then see each store, in case the code
 * changes. */
void watch_stores_again(void);

#endif

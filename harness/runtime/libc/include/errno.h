#ifndef CYCLELOCK_ERRNO_H
#define CYCLELOCK_ERRNO_H

extern int errno;

/* Linux's numbers. */
#define EIO 5
#define ENOMEM 12
#define EINVAL 22
#define EDOM 33
#define ERANGE 34
#define ENOSYS 38

#endif

/* There is no operating system, but portable code includes this without using it. */

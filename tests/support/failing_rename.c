// Preloaded, it lets so many renames succeed as RENAMES_THAT_WORK says, and fails the rest, as a dying disk does.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>

int rename(const char* from, const char* to) {
  static int count = 0;
  if (count++ < atoi(getenv("RENAMES_THAT_WORK"))) return renameat(AT_FDCWD, from, AT_FDCWD, to);
  errno = EIO;
  return -1;
}

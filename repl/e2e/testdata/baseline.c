/* What `simulate` is timed against: the plain way to do it quickly in C, with
   one wyrand draw for each trial, on one core.
   Usage: baseline TRIALS [show] */
#include <stdio.h>
#include <stdlib.h>

typedef unsigned long long u64;

static u64 counter = 1, tally[21];

/* 0 to 20, standing for luck of -10 to 10. */
static int luck(void) {
  counter += 0xa0761d6478bd642fULL;
  unsigned __int128 product = (unsigned __int128)counter * (counter ^ 0xe7037ed1a0b428dbULL);
  return (unsigned __int128)((u64)product ^ (u64)(product >> 64)) * 21 >> 64;
}

int main(int argc, char **argv) {
  u64 trials = argc > 1 ? strtoull(argv[1], NULL, 10) : 0, won = 0;
  if (argc > 2) {
    for (u64 trial = 1; trial <= trials; trial++) {
      int drawn = luck();
      tally[drawn]++;
      printf("Trial %llu: team skill 100, bank difficulty %d: %s\n", trial, 90 + drawn, drawn <= 10 ? "success" : "failure");
    }
  } else {
    for (u64 left = trials; left > 0; left--) tally[luck()]++;
  }
  for (int drawn = 0; drawn <= 10; drawn++) won += tally[drawn];
  printf("%llu won, %llu lost\n", won, trials - won);
  return 0;
}

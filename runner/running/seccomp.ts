// The system calls that a confined program may not make, as a program of classic BPF for the kernel.
import { constants } from 'node:os';

const { EACCES, ENOSYS, EOPNOTSUPP, EPERM } = constants.errno;

/** The numbers of each call on x64 and on arm64. */
const CALLS = {
  socket: [41, 198],
  socketpair: [53, 199],
  clone: [56, 220],
  unshare: [272, 97],
  prctl: [157, 167],
  ioctl: [16, 29],
  ptrace: [101, 117],
  process_vm_writev: [311, 271],
  pidfd_getfd: [438, 438],
  fallocate: [285, 47],
  shmget: [29, 194],
  msgget: [68, 186],
  semget: [64, 190],
  add_key: [248, 217],
  request_key: [249, 218],
  keyctl: [250, 219],
  perf_event_open: [298, 241],
  bpf: [321, 280],
  userfaultfd: [323, 282],
  io_uring_setup: [425, 425],
  clone3: [435, 435],
  memfd_secret: [447, 447],
} as const;
const PROCESSORS: Partial<Record<string, { id: number; column: 0 | 1 }>> = {
  x64: { id: 0xc000003e, column: 0 },
  arm64: { id: 0xc00000b7, column: 1 },
};

/** An operation, its value, and how many instructions to skip if a test holds and if it does not. */
type Instruction = readonly [code: number, value: number, ifSo?: number, ifNot?: number];

const [LOAD, AND, IS, IS_AT_LEAST, HAS_BITS, RETURN] = [0x20, 0x54, 0x15, 0x35, 0x45, 0x06];
const [CALL, PROCESSOR, FIRST_ARGUMENT, SECOND_ARGUMENT] = [0, 4, 16, 24];
const ALLOW: Instruction = [RETURN, 0x7fff0000];
const refuse = (error: number): Instruction => [RETURN, 0x50000 + error];

const [AF_INET, AF_INET6, AF_NETLINK] = [2, 10, 16];
const [SOCK_STREAM, SOCK_SEQPACKET] = [1, 5];
const CLONE_NEWUSER = 0x10000000;
const PR_SET_DUMPABLE = 4;
const TIOCSTI = 0x5412;
/** Bubblewrap's own process in the sandbox. All others die with it, and it dies with us. */
const INIT = 1;
/** Calls from here on are those of x32, which has other numbers for the same things. */
const X32 = 0x40000000;

const allowOnly = (values: readonly number[]): Instruction[] => [
  ...values.map((value, index): Instruction => [IS, value, values.length - index]),
  refuse(EACCES),
  ALLOW,
];
const refuseIf = (test: number, value: number, argument = FIRST_ARGUMENT): Instruction[] => [
  [LOAD, argument],
  [test, value, 0, 1],
  refuse(EPERM),
  ALLOW,
];

/** Any other call in `CALLS` seems not to exist: it would get round these rules, hold memory that is not counted, or reach far into the kernel. */
const RULES: Partial<Record<string, readonly Instruction[]>> = {
  // The sandbox has a network of its own, but a Unix socket is a file, and leads out of it.
  socket: [[LOAD, FIRST_ARGUMENT], ...allowOnly([AF_INET, AF_INET6, AF_NETLINK])],
  // One of a pair for datagrams could be pointed at such a file.
  socketpair: [[LOAD, SECOND_ARGUMENT], [AND, 0xf], ...allowOnly([SOCK_STREAM, SOCK_SEQPACKET])],
  // In a user namespace of its own, a program could mount a disk in memory.
  clone: refuseIf(HAS_BITS, CLONE_NEWUSER),
  unshare: refuseIf(HAS_BITS, CLONE_NEWUSER),
  // This would hide its open files from /proc.
  prctl: refuseIf(IS, PR_SET_DUMPABLE),
  // This types into the terminal. Bubblewrap's other cure, --new-session, would take Ctrl-C and /dev/tty away.
  ioctl: refuseIf(IS, TIOCSTI, SECOND_ARGUMENT),
  // A program that steered that process could outlive its run. Sanitizers trace only their own.
  ptrace: refuseIf(IS, INIT, SECOND_ARGUMENT),
  process_vm_writev: refuseIf(IS, INIT),
  // It fills a disk faster than that can be measured.
  fallocate: [refuse(EOPNOTSUPP)],
};

/** Undefined on a processor whose numbers are not known here. */
export function seccompFilter(): Buffer | undefined {
  const processor = PROCESSORS[process.arch];
  if (!processor) return undefined;
  const program: Instruction[] = [
    [LOAD, PROCESSOR],
    [IS, processor.id, 1],
    refuse(ENOSYS),
    [LOAD, CALL],
    [IS_AT_LEAST, X32, 0, 1],
    refuse(ENOSYS),
    ...Object.entries(CALLS).flatMap(([name, numbers]): Instruction[] => {
      const rule = RULES[name] ?? [refuse(ENOSYS)];
      return [[IS, numbers[processor.column], 0, rule.length], ...rule];
    }),
    ALLOW,
  ];
  return Buffer.concat(
    program.map(([code, value, ifSo = 0, ifNot = 0]) => {
      const bytes = Buffer.from([code, 0, ifSo, ifNot, 0, 0, 0, 0]);
      bytes.writeUInt32LE(value, 4);
      return bytes;
    }),
  );
}

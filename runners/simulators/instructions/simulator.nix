{ debian }:
let
  library = import ../unicorn/library.nix { inherit debian; };
  # For alignment.c.
  wrapped = [
    "tcg_gen_qemu_ld_i32_arm"
    "tcg_gen_qemu_st_i32_arm"
    "tcg_gen_qemu_ld_i32_riscv32"
    "tcg_gen_qemu_st_i32_riscv32"
    "arm_cpu_do_unaligned_access_arm"
    "riscv_cpu_do_unaligned_access_riscv32"
  ];
in
library // { flags = library.flags ++ map (function: "-Wl,--wrap=${function}") wrapped; }

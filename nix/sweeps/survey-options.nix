import ./quick.nix
// {
  description = "What 1201 options gain for SHA-256 and the five SHA-3 finalists";
  implementations = [ "fast" ];
  compilers = [ "gcc*" ];
  options = [ "ebash1201" ];
  inherit (import ./survey-levels.nix) usualLengths;
}

;; A library that sets PYTHONHASHSEED=0 before the box's Python starts. componentize-py has no option
;; for that, and would draw a seed at each build, and with it the order of every set of strings.
(module
  (@dylink.0 (mem-info (memory 17 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $textos i32))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (data (global.get $textos) "PYTHONHASHSEED\00" "0\00")
  (func (export "__wasm_call_ctors")
    (drop
      (call $setenv
        (global.get $textos)
        (i32.add (global.get $textos) (i32.const 15))
        (i32.const 1)))))

//! Hints to the compiler and the processor.

pub fn black_box<T>(value: T) -> T {
    value
}

pub fn spin_loop() {}

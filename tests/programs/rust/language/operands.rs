struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        print!("{} ", self.0);
    }
}

impl Loud {
    fn fail(&self) -> Option<Loud> {
        None
    }
}

fn in_a_statement() -> Option<()> {
    let _pair = (Loud("operand"), Loud("temporary").fail()?);
    Some(())
}

fn in_a_tail() -> Option<(Loud, Loud)> {
    let _local = Loud("local");
    let pair = { (Loud("operand"), Loud("temporary").fail()?) };
    Some(pair)
}

fn callee_is_moved_first() -> Option<()> {
    let captured = Loud("captured");
    let call = move |_: Loud| drop(captured);
    let _later = Loud("later");
    call(Loud("temporary").fail()?);
    Some(())
}

fn let_else() {
    let Some(ref _kept) = Err::<Loud, _>(Loud("unused")).ok() else { return print!("else ") };
}

fn extended_before_else() {
    let Ok(ref _kept) = Err::<Loud, _>(Loud("extended")) else { return print!("else ") };
}

fn main() {
    in_a_statement();
    println!();
    in_a_tail();
    println!();
    callee_is_moved_first();
    println!();
    let_else();
    extended_before_else();
    println!();
}

//! The members of a group or a scope, whose order a search may forget until a rule asks for it.

use crate::tower::{Machine, Object, Ref};

/// Tasks or futures, in the order that they joined.
#[derive(Clone, Debug, Default)]
pub struct Roll(pub(in crate::tower) Vec<Ref>);

impl Roll {
    /// Whether it has no members.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds a member at the back.
    pub fn push(&mut self, member: Ref) {
        self.0.push(member);
    }

    /// Takes a member out, once.
    pub fn remove(&mut self, member: Ref) {
        self.0.iter().position(|&own| own == member).into_iter().for_each(|place| _ = self.0.remove(place));
    }

    /// Takes every member out.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Its members, for a rule that does the same whatever their order. Any other asks [`Machine::in_order`].
    pub fn any_order(&self) -> Vec<Ref> {
        self.0.clone()
    }

    /// Has some of its members take their own places in the opposite order to this.
    pub fn reverse_among(&mut self, members: &[Ref]) {
        let mut present = Vec::from_iter(members.iter().copied().filter(|own| self.0.contains(own)));
        for place in self.0.iter_mut().filter(|own| members.contains(own)) {
            *place = present.pop().unwrap_or(*place);
        }
    }
}

/// Rolls.
impl Machine<'_> {
    /// Makes one, as an object of its own.
    pub fn new_roll(&mut self, members: &[Ref]) -> Ref {
        self.allocate(Object::Roll(Roll(members.to_vec())))
    }

    /// The roll that an object is, or a scope's tasks. It panics on anything else.
    pub fn roll(&mut self, holder: Ref) -> &mut Roll {
        match self.object(holder) {
            Object::Roll(roll) => roll,
            Object::Scope(scope) => &mut scope.children,
            other => panic!("a rule took {other:?} for a roll"),
        }
    }

    /// The members of a [roll](Self::roll), oldest first.
    pub fn in_order(&mut self, holder: Ref) -> Vec<Ref> {
        self.in_order_if(holder, |_, _| true)
    }

    /// Says that the order of some roll, which a rule may have taken to be any, matters after all.
    pub fn insist_on_order(&mut self) {
        self.effects.reads_order = true;
    }

    /// [`Self::in_order`] if a test of them says that their order matters, and otherwise in any.
    pub fn in_order_if(&mut self, holder: Ref, matters: impl FnOnce(&mut Self, &[Ref]) -> bool) -> Vec<Ref> {
        let members = self.roll(holder).any_order();
        self.effects.reads_order |= members.len() > 1 && matters(self, &members);
        members
    }
}

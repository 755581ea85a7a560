use proptest::prelude::*;
use rules::history::History;

proptest! {
    #![proptest_config(crate::seeded())]

    /// Each edit is a new number, so two states are the same only if their lists are.
    #[test]
    fn saved_means_equal_to_what_was_saved(steps in prop::collection::vec(0..5_u8, 0..40)) {
        let (mut history, mut state, mut saved) = (History::default(), vec![], vec![]);
        for (edit, step) in steps.into_iter().enumerate() {
            match step {
                0 => {
                    state.push(edit);
                    history.push(edit);
                }
                1 => {
                    if let Some(&mut undone) = history.undo() {
                        prop_assert_eq!(state.pop(), Some(undone));
                    }
                }
                2 => state.extend(history.redo().copied()),
                3 => {
                    history.trim(3, |_| 1);
                    prop_assert!(history.done().len() <= 3);
                }
                _ => {
                    saved.clone_from(&state);
                    history.mark_saved();
                }
            }
            prop_assert_eq!(history.is_saved(), state == saved);
        }
    }
}

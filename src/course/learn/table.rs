//! Examples of anything: a column of numbers for each sensor, and an action for each row.

#[derive(Clone, Debug, Default, PartialEq)]
pub struct DataTable {
    /// Each is a Python name.
    pub sensors: Vec<String>,
    /// One for each sensor.
    pub columns: Vec<Vec<f64>>,
    pub actions: Vec<String>,
    /// Each row's place in `actions`.
    pub chosen: Vec<usize>,
}

impl DataTable {
    /// Why nothing can be learnt from it, if that is so.
    pub fn check(&self) -> Result<(), String> {
        let Some(&first) = self.chosen.first() else {
            return Err(
                "There are no examples under the headings. Add a row for each example.".into(),
            );
        };
        if self.chosen.iter().all(|&action| action == first) {
            return Err(format!(
                "There is only one action, \"{}\", so there is no choice to learn. Add examples of another action.",
                base::prose::excerpt(&self.actions[first])
            ));
        }
        Ok(())
    }
}

//! A whole program as a subject: it reads one board and prints the answer.

use std::time::Duration;

use super::inputs::Inputs;
use crate::runner::Program;
use crate::verify::Verifiable;
use crate::verify::campaign::{Fault, Subject};

#[derive(Clone)]
pub struct JudgedProgram {
    pub program: Program,
    pub inputs: Inputs,
}

impl<P: Verifiable> Subject<P> for JudgedProgram {
    fn test(&mut self, board: &P, expected: Option<u32>) -> Result<(), Fault> {
        let Self { program, inputs } = self;
        // Of a board that is given in several orders, one that fails stays current for the report.
        for _ in 0..inputs.with_orders(board, |texts| texts.len()).unwrap_or(1) {
            let printed = program.run(&(inputs.text(board) + "\n"))?;
            Fault::compare(inputs.judge.answer(&printed)?, expected)?;
            inputs.with_orders(board, |texts| texts.rotate_left(1));
        }
        Ok(())
    }

    fn limit_time(&mut self, limit: Duration) {
        self.program.time_limit = limit;
    }

    fn last_time(&self) -> Option<Duration> {
        Some(self.program.last_time)
    }

    fn is_to_blame(&self) -> bool {
        self.program.is_to_blame
    }

    fn restart(&mut self) {
        self.program.restart();
    }

    fn last_output(&self) -> String {
        self.program.last_output()
    }
}

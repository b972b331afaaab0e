//! The flags that say how to read an input.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use sudonet_formats::{Encoding, InputFormat, ReadOptions, Symbols};
use sudonet_grid::{Constraint, Shape, Variant};
use sudonet_play::{Failure, Flag};

use crate::values::one_of;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Syntax {
    Sudoku(InputFormat),
    Dlx,
}

const FORMATS: [(&str, Syntax); 6] = [
    ("line", Syntax::Sudoku(InputFormat::Line)),
    ("grid", Syntax::Sudoku(InputFormat::Grid)),
    ("table", Syntax::Sudoku(InputFormat::Table)),
    ("json", Syntax::Sudoku(InputFormat::Json)),
    ("xml", Syntax::Sudoku(InputFormat::Xml)),
    ("dlx", Syntax::Dlx),
];

const SYMBOLS: [(&str, Symbols); 6] = [
    ("1-G", Symbols::Usual),
    ("0-F", Symbols::Hex),
    ("0-f", Symbols::LowerHex),
    ("A-P", Symbols::Letters),
    ("a-p", Symbols::LowerLetters),
    ("numbers", Symbols::Numbers),
];

#[derive(Args, Clone, Copy, Debug)]
pub(crate) struct Reading {
    /// The input's layout [default: dlx for a .dlx, .xc or .xcc file, otherwise told from its
    /// content]
    #[arg(long, value_name = "LAYOUT", global = true, value_parser = one_of(FORMATS))]
    input_format: Option<Syntax>,

    /// The input's encoding, such as windows-1252 or shift_jis [default: that of its byte order
    /// mark, or else UTF-8]
    #[arg(long, value_name = "LABEL", global = true, value_parser = encoding)]
    pub(crate) encoding: Option<Encoding>,

    /// How to write digits above 9×9; at 25×25 the letters run on [default: as the input does]
    #[arg(long, global = true, value_parser = one_of(SYMBOLS))]
    pub(crate) symbols: Option<Symbols>,

    /// The constraints of `--variant` and `--regions`.
    #[arg(skip)]
    pub(crate) added: &'static [Constraint],

    /// The values of `--ignore`.
    #[arg(skip)]
    pub(crate) ignore: &'static [String],

    /// Set when the workbench reads a puzzle in order to edit it.
    #[arg(skip)]
    pub(crate) keeps_fpuzzles: bool,
}

impl Reading {
    /// Refuses symbols that a small grid would not be written in, and rules with no grid.
    pub(crate) fn admit(self, shape: Shape) -> Result<()> {
        if shape.side() <= 9
            && !matches!(self.symbols, None | Some(Symbols::Usual | Symbols::Numbers))
        {
            bail!(Failure::SymbolsOnSmallGrid);
        }
        if self.input_format == Some(Syntax::Dlx) && !self.added.is_empty() {
            bail!(Failure::VariantOnDlx);
        }
        Ok(())
    }

    /// The rules of an ordinary file, if they are other than plain sudoku's.
    pub(crate) fn variant(self, shape: Shape) -> Option<Variant> {
        if self.added.is_empty() {
            return None;
        }
        Variant::new(shape, self.added.to_vec()).ok()
    }

    /// Whether an input is DLX text, going by `--input-format` or else by the name of its file.
    pub(crate) fn is_dlx(self, file: Option<&Path>) -> bool {
        if let Some(syntax) = self.input_format {
            return syntax == Syntax::Dlx;
        }
        let Some(ending) = file.and_then(Path::extension) else {
            return false;
        };
        ["dlx", "xc", "xcc"]
            .iter()
            .any(|known| ending.eq_ignore_ascii_case(known))
    }

    /// The flags that read an input's text in the same way from a pipe, which has no file name.
    pub(crate) fn flags(self, is_dlx: bool) -> Vec<Flag> {
        let syntax = if is_dlx {
            Some(Syntax::Dlx)
        } else {
            self.input_format
        };
        let mut flags = Vec::new();
        for (name, known) in FORMATS {
            if syntax == Some(known) {
                flags.push(Flag::new("input-format", name));
            }
        }
        for (name, known) in SYMBOLS {
            if self.symbols == Some(known) {
                flags.push(Flag::new("symbols", name));
            }
        }
        flags
    }

    /// The options for bytes that are yet to be decoded.
    pub(crate) fn options_for_bytes(self) -> ReadOptions {
        let mut options = self.options_for_text();
        options.encoding = self.encoding;
        options
    }

    /// The options for text that is decoded already, as an argument is.
    pub(crate) fn options_for_text(self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.keeps_fpuzzles = self.keeps_fpuzzles;
        options.symbols = self.symbols;
        if let Some(Syntax::Sudoku(format)) = self.input_format {
            options.format = Some(format);
        }
        options
    }
}

fn encoding(label: &str) -> Result<Encoding, &'static str> {
    Encoding::for_label(label)
        .ok_or("expected a label such as utf-8, utf-16le, windows-1251 or shift_jis")
}

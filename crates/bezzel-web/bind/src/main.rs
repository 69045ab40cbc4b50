//! `wasm-bindgen --target web MODULE --out-dir FOLDER`, with nothing to install.
//!
//! The generator must have exactly the version of the `wasm-bindgen` crate. As a member of the
//! workspace it takes that from the same lock file.

use std::env;
use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &env::args_os().skip(1).collect::<Vec<_>>()[..] else {
        return Err("expected the module and a folder; `npm run wasm` in web/ gives both".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).remove_name_section(true);
    Ok(bindgen.omit_default_module_path(false).generate(folder)?)
}

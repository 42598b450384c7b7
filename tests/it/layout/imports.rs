//! Which file takes which name from which other file. Re-exports are followed to the file that defines the name.

use std::collections::BTreeMap;

use super::outline::{Outline, Segments};

/// For each file, the files that it imports from, each with one of the names that it takes.
pub type Imports = BTreeMap<String, BTreeMap<String, String>>;

/// `sources` gives each file's path under `src/`, and its text.
pub fn imports<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Imports {
    let files = sources.into_iter().map(|(path, source)| (module_of(path), (path.to_owned(), Outline::of(source))));
    let modules = Modules(files.collect());
    let mut imports = Imports::new();
    for (module, (file, outline)) in &modules.0 {
        let taken = imports.entry(file.clone()).or_default();
        for path in &outline.mentioned {
            if let Some(Target::Item { module: home, name }) = modules.resolve(module, path, &mut Vec::new())
                && home != *module
            {
                taken.entry(modules.0[&home].0.clone()).or_insert(name);
            }
        }
    }
    imports
}

fn module_of(path: &str) -> Segments {
    let segments = path.trim_end_matches(".rs").split('/');
    segments.filter(|segment| !matches!(*segment, "mod" | "lib")).map(String::from).collect()
}

/// Each module's file and outline.
struct Modules(BTreeMap<Segments, (String, Outline)>);

enum Target {
    Module(Segments),
    Item { module: Segments, name: String },
}

/// The look-ups under way, each a module and a name. Globs may lead back to one of them.
type Trail = Vec<(Segments, String)>;

impl Modules {
    /// What `path` means in `module`; `None` if that is outside the crate, or local to a function.
    fn resolve(&self, module: &Segments, path: &[String], trail: &mut Trail) -> Option<Target> {
        let mut module = module.clone();
        for (position, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                name => match self.look_up(&module, name, position + 1 == path.len(), trail)? {
                    Target::Module(inner) => module = inner,
                    item => return Some(item),
                },
            }
        }
        Some(Target::Module(module))
    }

    /// A function and a module may share a name, as in `judge::judge`. At the end of a path it is the function.
    fn look_up(&self, module: &Segments, name: &str, ends_path: bool, trail: &mut Trail) -> Option<Target> {
        let child = [&module[..], &[name.to_owned()]].concat();
        let child = self.0.contains_key(&child).then_some(Target::Module(child));
        let step = (module.clone(), name.to_owned());
        if (child.is_some() && !ends_path) || trail.contains(&step) {
            return child;
        }
        trail.push(step);
        let found = self.defined_or_imported(module, name, ends_path, trail);
        trail.pop();
        found.or(child)
    }

    fn defined_or_imported(&self, module: &Segments, name: &str, ends_path: bool, trail: &mut Trail) -> Option<Target> {
        let (_, outline) = self.0.get(module)?;
        let is_type = name.starts_with(char::is_uppercase);
        if (ends_path || is_type) && outline.defined.iter().any(|defined| defined == name) {
            return Some(Target::Item { module: module.clone(), name: name.to_owned() });
        }
        if let Some((_, path)) = outline.bindings.iter().find(|(bound, _)| bound == name) {
            return self.resolve(module, path, trail);
        }
        let mut globs = outline.bindings.iter().filter(|(bound, _)| bound == "*");
        globs.find_map(|(_, path)| match self.resolve(module, path, trail)? {
            Target::Module(other) => self.look_up(&other, name, ends_path, trail),
            Target::Item { .. } => None,
        })
    }
}

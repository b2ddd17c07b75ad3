//! The hub's modules depend one way.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use syn::{Item, ItemMod, ItemUse, UseTree, visit::Visit};

/// A module may use those of its own row and of later ones. Every one must be listed.
const ROWS: [&[&str]; 5] = [
    &["cli", "http"],
    &["jobs", "library", "openings", "downloads", "puzzles", "review", "rooms", "uploads"],
    &["cluster", "registry", "runtime"],
    &["config", "net", "store"],
    &["clock", "glicko", "table"],
];

/// A path from the crate's root.
type ItemPath = Vec<String>;

/// Each module, with the paths within the crate that it names.
type Imports = BTreeMap<ItemPath, Vec<ItemPath>>;

/// Collects the paths that one file names, outside its tests.
struct ImportReader<'a> {
    module: &'a [String],
    children: Vec<String>,
    paths: Vec<ItemPath>,
}

impl ImportReader<'_> {
    fn add(&mut self, written: ItemPath) {
        let mut path = self.module.to_vec();
        for (index, name) in written.into_iter().enumerate() {
            match name.as_str() {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "self" => {}
                _ if index == 0 && !self.children.contains(&name) => return,
                _ => path.push(name),
            }
        }
        self.paths.push(path);
    }

    fn add_tree(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_tree(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|it| self.add_tree(prefix, it)),
            UseTree::Name(name) => self.add(with(&name.ident)),
            UseTree::Rename(rename) => self.add(with(&rename.ident)),
            UseTree::Glob(_) => self.add(prefix.to_vec()),
        }
    }
}

impl Visit<'_> for ImportReader<'_> {
    fn visit_item_mod(&mut self, _: &ItemMod) {}

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        syn::visit::visit_path(self, path);
    }
}

/// Reads `module` and all that it declares.
fn read(module: &[String], source: &dyn Fn(&str) -> String, imports: &mut Imports) {
    let name = if module.is_empty() { "lib".to_owned() } else { module.join("/") };
    let file = syn::parse_file(&source(&name)).expect("the hub compiles");
    let children = file.items.iter().filter_map(|item| match item {
        Item::Mod(child) if child.content.is_none() => Some(child.ident.to_string()),
        _ => None,
    });
    let children = children.filter(|name| name != "tests" && name != "testing").collect();
    let mut reader = ImportReader { module, children, paths: Vec::new() };
    reader.visit_file(&file);
    for child in reader.children {
        read(&[module, &[child]].concat(), source, imports);
    }
    imports.insert(module.to_vec(), reader.paths);
}

/// The module that `path` leads to. A name that `user` takes from one of its ancestors is followed
/// to where that one has it from.
fn owner(imports: &Imports, user: &[String], path: &[String]) -> ItemPath {
    let depth = (0..=path.len()).rfind(|&depth| imports.contains_key(&path[..depth])).unwrap_or(0);
    let module = &path[..depth];
    let source = imports[module].iter().find(|source| source.last() == path.get(depth));
    match source {
        Some(source) if user.starts_with(module) && user != module => {
            owner(imports, module, source)
        }
        _ => module.to_vec(),
    }
}

/// Which modules use which of their siblings, at every depth.
fn dependencies(imports: &Imports) -> BTreeSet<(String, String)> {
    let mut pairs = BTreeSet::new();
    for (user, paths) in imports {
        for used in paths.iter().map(|path| owner(imports, user, path)) {
            let fork = user.iter().zip(&used).position(|(a, b)| a != b);
            pairs.extend(fork.map(|at| (user[..=at].join("::"), used[..=at].join("::"))));
        }
    }
    pairs
}

fn leads_to(pairs: &BTreeSet<(String, String)>, from: &str, to: &str) -> bool {
    let (mut seen, mut next) = (BTreeSet::new(), vec![from]);
    while let Some(module) = next.pop() {
        if seen.insert(module) {
            next.extend(pairs.iter().filter(|(user, _)| user == module).map(|(_, used)| &**used));
        }
    }
    seen.contains(to)
}

fn violations(source: &dyn Fn(&str) -> String) -> Vec<String> {
    let mut imports = Imports::new();
    read(&[], source, &mut imports);
    let row = |module: &str| ROWS.iter().position(|row| row.contains(&module));
    let unlisted = imports.keys().filter(|module| module.len() == 1 && row(&module[0]).is_none());
    let mut found: Vec<_> = unlisted.map(|module| format!("{} has no row", module[0])).collect();
    let pairs = dependencies(&imports);
    for (user, used) in &pairs {
        if row(user).zip(row(used)).is_some_and(|(user, used)| used < user) {
            found.push(format!("{user} uses {used}, which is above it"));
        } else if leads_to(&pairs, used, user) {
            found.push(format!("{user} uses {used}, which leads back to it"));
        }
    }
    found
}

#[test]
fn no_module_imports_upwards_or_in_a_circle() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let found = violations(&|name| fs::read_to_string(root.join(format!("{name}.rs"))).unwrap());
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn each_kind_of_violation_is_found() {
    let files = BTreeMap::from([
        ("lib", "mod extra; mod http; mod store;"),
        ("extra", ""),
        ("http", "mod a; mod b; use self::b::B; struct Shared;"),
        ("http/a", "use super::{B, Shared};"),
        ("http/b", "struct B(super::a::A);"),
        ("store", "fn f() { crate::http::g() }"),
    ]);
    assert_eq!(
        violations(&|name| files[name].to_owned()),
        [
            "extra has no row",
            "http::a uses http::b, which leads back to it",
            "http::b uses http::a, which leads back to it",
            "store uses http, which is above it",
        ]
    );
}

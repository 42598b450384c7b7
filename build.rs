fn main() {
    // The scenarios are embedded in the library and listed by the golden tests, so a new file needs a rebuild.
    println!("cargo::rerun-if-changed=spec");
}

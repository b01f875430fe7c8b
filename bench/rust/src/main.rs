//! Times a crate. Usage: rust_runner CRATE, then the arguments of harness.h, with its output.
use serde_json::Value;
use std::time::{Duration, Instant};
use std::{env, fs, str};

const MIN_PASSES: u32 = 3;
const MIN_TIME: Duration = Duration::from_millis(30);

/// A compiled schema, with formats off.
trait Peer {
    fn compile(schema: &[u8]) -> Self;
    fn accepts_value(&self, value: &Value) -> bool;
    fn accepts_bytes(&self, bytes: &[u8]) -> bool;
}

impl Peer for jsonschema::Validator {
    fn compile(schema: &[u8]) -> Self {
        jsonschema::options()
            .should_validate_formats(false)
            .build(&parse(schema))
            .expect("the schema compiles")
    }

    fn accepts_value(&self, value: &Value) -> bool {
        self.is_valid(value)
    }

    fn accepts_bytes(&self, bytes: &[u8]) -> bool {
        self.is_valid(&parse(bytes))
    }
}

impl Peer for corvus_json_schema::Validator {
    fn compile(schema: &[u8]) -> Self {
        corvus_json_schema::compile(&parse(schema)).expect("the schema compiles")
    }

    fn accepts_value(&self, value: &Value) -> bool {
        self.is_valid(value)
    }

    /// Corvus has a reader of its own, which wants text that is known to be UTF-8.
    fn accepts_bytes(&self, bytes: &[u8]) -> bool {
        str::from_utf8(bytes).is_ok_and(|text| self.validate_json(text).unwrap_or(false))
    }
}

fn parse(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).expect("the text is JSON")
}

fn measure(pass: impl Fn() -> usize) {
    let began = Instant::now();
    let (mut passes, mut fastest, mut fewest) = (0, Duration::MAX, usize::MAX);
    while passes < MIN_PASSES || began.elapsed() < MIN_TIME {
        let start = Instant::now();
        fewest = fewest.min(pass());
        fastest = fastest.min(start.elapsed());
        passes += 1;
    }
    let seconds = fastest.as_secs_f64();
    println!("{{\"seconds\": {seconds:.9}, \"accepted\": {fewest}}}");
}

fn run<P: Peer>(workload: &str, schema: &[u8], documents: &[&[u8]]) {
    let peer = P::compile(schema);
    match workload {
        "bytes" => measure(|| {
            let accepted = documents.iter().filter(|bytes| peer.accepts_bytes(bytes));
            accepted.count()
        }),
        "validate" => {
            let values: Vec<Value> = documents.iter().map(|bytes| parse(bytes)).collect();
            measure(|| {
                let accepted = values.iter().filter(|value| peer.accepts_value(value));
                accepted.count()
            });
        }
        "compile" => {
            let smallest = documents.iter().min_by_key(|bytes| bytes.len());
            let smallest = smallest.expect("there is a document");
            measure(|| usize::from(P::compile(schema).accepts_bytes(smallest)));
        }
        _ => panic!("this runner has no such workload"),
    }
}

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let workload = &arguments[2];
    let schema = fs::read(&arguments[3]).expect("the schema can be read");
    let instances = fs::read(&arguments[4]).expect("the documents can be read");
    let documents: Vec<&[u8]> = instances
        .split(|byte| *byte == b'\n')
        .filter(|line| !line.is_empty())
        .collect();
    match arguments[1].as_str() {
        "jsonschema" => run::<jsonschema::Validator>(workload, &schema, &documents),
        "corvus-json-schema" => run::<corvus_json_schema::Validator>(workload, &schema, &documents),
        _ => panic!("this runner has no such crate"),
    }
}

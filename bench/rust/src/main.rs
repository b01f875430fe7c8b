//! Times the `jsonschema` crate with serde_json, with the arguments and output of harness.h.
use jsonschema::Validator;
use serde_json::Value;
use std::time::{Duration, Instant};
use std::{env, fs};

const MIN_PASSES: u32 = 3;
const MIN_TIME: Duration = Duration::from_millis(30);

fn parse(bytes: &[u8]) -> Value {
    serde_json::from_slice(bytes).expect("the text is JSON")
}

fn compile(schema: &[u8]) -> Validator {
    jsonschema::options()
        .should_validate_formats(false)
        .build(&parse(schema))
        .expect("the schema compiles")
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

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let schema = fs::read(&arguments[2]).expect("the schema can be read");
    let instances = fs::read(&arguments[3]).expect("the documents can be read");
    let documents: Vec<&[u8]> = instances
        .split(|byte| *byte == b'\n')
        .filter(|line| !line.is_empty())
        .collect();
    let validator = compile(&schema);
    match arguments[1].as_str() {
        "bytes" => measure(|| {
            let is_valid = |bytes: &&&[u8]| validator.is_valid(&parse(bytes));
            documents.iter().filter(is_valid).count()
        }),
        "validate" => {
            let values: Vec<Value> = documents.iter().map(|bytes| parse(bytes)).collect();
            measure(|| values.iter().filter(|value| validator.is_valid(value)).count());
        }
        "compile" => {
            let smallest = documents.iter().min_by_key(|bytes| bytes.len());
            let smallest = smallest.expect("there is a document");
            measure(|| usize::from(compile(&schema).is_valid(&parse(smallest))));
        }
        _ => panic!("this runner has no such workload"),
    }
}

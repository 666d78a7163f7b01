//! The `tara` binary, as a user runs it.

use std::fs;
use std::io::Read;
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use tempfile::TempDir;

const STUDY: &str = "--left simulated-left.tsv --right simulated-right.tsv --left-go simulated-left.go.tsv \
                     --right-go simulated-right.go.tsv --anchors simulated-anchors.tsv --ontology simulated.obo";

struct Folder(TempDir);

/// What `tara demo` wrote, which the other tests use as their input.
static DEMO: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let folder = Folder::new();
    folder.run("demo --proteins 300 -o .");
    let files = fs::read_dir(&folder.0)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    files
        .map(|path| {
            (path.file_name().unwrap().to_string_lossy().into_owned(), fs::read(path).unwrap())
        })
        .collect()
});

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with_demo() -> Self {
        let folder = Self::new();
        DEMO.iter().for_each(|(name, bytes)| folder.write(name, bytes));
        folder
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tara"));
        command.current_dir(&self.0).args(arguments.replace("STUDY", STUDY).split_whitespace());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.command(arguments).output().unwrap();
        assert!(status.success(), "{}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    #[track_caller]
    fn fails(&self, arguments: &str, cause: &str) {
        let output = self.command(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            matches!(output.status.code(), Some(1 | 2)) && message.contains(cause),
            "{message}"
        );
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_demo_writes_every_table_with_its_columns() {
    let folder = Folder::with_demo();
    for (table, columns) in [
        ("predictions.tsv", "network protein term score name information was_annotated support"),
        ("alignment.tsv", "left right score"),
        ("classification.tsv", "method k rarity train accuracy auroc"),
        ("function.tsv", "method k rarity train pairs predictions precision recall"),
        ("evaluation.tsv", "method network degree proteins fmax smin"),
    ] {
        let text = folder.read(table);
        assert!(
            text.starts_with(&columns.replace(' ', "\t")) && text.lines().count() > 10,
            "{table}"
        );
        assert!(text.lines().all(
            |line| line.split('\t').count() == text.lines().next().unwrap().split('\t').count()
        ));
    }
    assert!(folder.read("report.html").contains("Both species are simulated"));
    let record: serde_json::Value = serde_json::from_str(&folder.read("run.json")).unwrap();
    assert_eq!(record["inputs"][0]["sha256"].as_str().map(str::len), Some(64));
    assert!(record["timings"][0]["seconds"].is_number() && record["settings"]["seed"] == 0);
}

#[test]
fn neither_threads_nor_the_order_of_lines_change_a_table() {
    let folder = Folder::with_demo();
    for name in ["simulated-left.tsv", "simulated-right.go.tsv", "simulated-anchors.tsv"] {
        let text = folder.read(name);
        let rows: Vec<&str> = text.lines().collect();
        folder.write(
            name,
            rows[..2]
                .iter()
                .chain(rows[2..].iter().rev())
                .map(|row| format!("{row}\n"))
                .collect::<String>(),
        );
    }
    folder.run("predict STUDY -o again --threads 5");
    assert_eq!(folder.read("again/predictions.tsv"), folder.read("predictions.tsv"));
    folder.run("align STUDY -o again --one-to-one --threads 1");
    assert_eq!(folder.read("again/alignment.tsv"), folder.read("alignment.tsv"));
}

#[test]
fn names_stay_text_in_the_report_and_unchanged_in_the_tables() {
    let folder = Folder::with_demo();
    for name in ["simulated-left.tsv", "simulated-left.go.tsv", "simulated-anchors.tsv"] {
        folder.write(
            name,
            folder
                .read(name)
                .replace("SIML000007", "</script><b>x</b>")
                .replace("SIML000008", "=A1"),
        );
    }
    folder.run("align STUDY -o out --method tara");
    assert!(
        ["\n</script><b>x</b>\t", "\n=A1\t"]
            .iter()
            .all(|name| folder.read("out/alignment.tsv").contains(name))
    );
    let page = folder.read("out/report.html");
    assert!(!page.contains("<b>x") && page.contains("\\u003c/script>\\u003cb>x"));
}

#[test]
fn orbit_counts_from_an_earlier_run_give_the_same_alignment() {
    let folder = Folder::with_demo();
    folder.run("orbits simulated-left.tsv -o left.tsv");
    folder.run("orbits simulated-right.tsv -o right.tsv.gz");
    folder.run("align STUDY -o counted --method tara");
    folder.run("align STUDY -o reused --method tara --left-features left.tsv --right-features right.tsv.gz");
    assert_eq!(folder.read("reused/alignment.tsv"), folder.read("counted/alignment.tsv"));
}

#[test]
fn lists_choose_the_pairs_and_the_proteins() {
    let folder = Folder::with_demo();
    folder.write("pairs.txt", "SIML000009 SIMR000002\nSIML000001 SIMR000005\n");
    folder.run("align STUDY -o out --related alignment.tsv --pairs pairs.txt");
    assert_eq!(
        folder.read("out/alignment.tsv").lines().skip(1).map(|row| &row[..10]).collect::<Vec<_>>(),
        ["SIML000009", "SIML000001"]
    );

    let protein = folder
        .read("predictions.tsv")
        .lines()
        .nth(1)
        .unwrap()
        .split('\t')
        .nth(1)
        .unwrap()
        .to_owned();
    folder.write("proteins.txt", protein.to_lowercase());
    folder.run("predict STUDY -o out --proteins proteins.txt");
    let whole = folder.read("predictions.tsv");
    let expected: Vec<&str> =
        whole.lines().filter(|row| row.split('\t').nth(1) == Some(&protein)).collect();
    assert_eq!(folder.read("out/predictions.tsv").lines().skip(1).collect::<Vec<_>>(), expected);
}

#[test]
fn check_and_enrich_describe_the_demo() {
    let folder = Folder::with_demo();
    assert!(folder.run("check STUDY").ends_with("Nothing to fix.\n"));
    let annotations = folder.read("simulated-left.go.tsv");
    folder.write(
        "genes.txt",
        annotations
            .lines()
            .filter(|row| row.contains("GO:9300003"))
            .map(|row| format!("{}\n", &row[..10]))
            .collect::<String>(),
    );
    let table =
        folder.run("enrich genes.txt --go simulated-left.go.tsv --ontology simulated.obo -o -");
    assert!(table.lines().nth(1).unwrap().starts_with("GO:9300003\tsimulated module 4\t"));
}

#[test]
fn orbits_and_embeddings_of_a_small_network() {
    let folder = Folder::new();
    folder.write("net.txt", "a b\nb c\n");
    assert_eq!(
        folder.run("orbits net.txt --size 3 -o -"),
        "node\torbit0\torbit1\torbit2\torbit3\na\t1\t1\t0\t0\nb\t2\t0\t1\t0\nc\t1\t1\t0\t0\n"
    );
    assert_eq!(
        folder.run("orbits net.txt --size 3 --edges -o -"),
        "node1\tnode2\torbit0\torbit1\na\tb\t1\t0\nb\tc\t1\t0\n"
    );

    folder.run("embed net.txt -o net.emb --dimensions 4 --write-walks walks.txt");
    assert_eq!(
        folder.run("embed walks.txt --from-walks -o - --dimensions 4"),
        folder.read("net.emb")
    );
    assert!(folder.run("nearest net.emb a --top 1").starts_with("node\tcosine\nc\t"));

    folder.write("types.csv", "node,type\na,x\nb,y\nc,x\n");
    folder.run("embed net.txt --types types.csv --metapath x,y,x -o net.npy");
    assert_eq!(folder.read("net.npy.names.txt"), "a\nb\nc\n");
}

#[test]
fn mistakes_get_one_message_and_leave_earlier_output_whole() {
    let folder = Folder::with_demo();
    let earlier = folder.read("predictions.tsv");
    folder.write("simulated-anchors.tsv", folder.read("simulated-anchors.tsv") + "a\tb\tmany\n");
    folder.fails("predict STUDY -o .", "the bit score \"many\"");
    assert_eq!(folder.read("predictions.tsv"), earlier);

    folder.fails("predict --left a --right b --left-go c -o out", "--ontology");
    folder.fails("reproduce STUDY -o out --train 100", "from 1 to 99");
    folder.fails("reproduce STUDY -o out --method magic", "the methods are tara,");
    folder.fails("orbits simulated-left.tsv -o simulated-left.tsv", "one of the inputs");
    folder.fails("orbits missing.tsv -o out.tsv", "missing.tsv: No such file");
    folder.fails("embed missing.tsv -o out.emb --window 0", "the window must be");
    if cfg!(target_os = "linux") {
        folder.fails("orbits simulated-left.tsv -o /dev/full", "No space left");
    }
}

#[test]
fn a_network_that_would_take_hours_is_refused_at_the_start() {
    let folder = Folder::new();
    folder.write(
        "dense.txt",
        (0..2200).flat_map(|a| (0..a).map(move |b| format!("n{a} n{b}\n"))).collect::<String>(),
    );
    folder.fails("orbits dense.txt -o out.tsv --threads 1", "Use --size 4");
}

#[test]
fn a_closed_pipe_ends_the_run_cleanly() {
    let folder = Folder::with_demo();
    let mut child = folder
        .command("orbits simulated-right.tsv --edges -o - --quiet")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

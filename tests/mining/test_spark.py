"""One cluster of two executor processes on loopback serves all of these."""

import json
import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pyarrow.parquet as pq
import pytest

from acrosense import AcrosenseError, mine, read
from acrosense.errors import InputError
from acrosense.mining import expand_corpus
from acrosense.mining.candidates import candidates

pyspark = pytest.importorskip("pyspark", reason="the extra 'spark' is not installed")
pytestmark = [
    pytest.mark.skipif(not shutil.which("java"), reason="Spark needs Java 17, which is not installed"),
    pytest.mark.timeout(600),
    pytest.mark.xdist_group("spark"),
]
BRIEF_JAVA = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"  # Short runs never repay the optimising compiler.


@pytest.fixture(scope="module")
def mounted(tmp_path_factory):
    """The folder behind viewfs://test/data, a Hadoop file system that Python cannot open."""
    return tmp_path_factory.mktemp("mounted")


@pytest.fixture(scope="module")
def spark(mounted, tmp_path_factory):
    from pyspark.sql import SparkSession

    home = tmp_path_factory.mktemp("spark")  # The cluster writes its logs in Spark's home folder.
    for name in "bin", "jars", "python":
        (home / name).symlink_to(os.path.join(pyspark.__path__[0], name))  # noqa: PTH118
    settings = {
        "spark.master": "local-cluster[2,1,1024]",
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.driver.extraJavaOptions": BRIEF_JAVA,
        "spark.executor.extraJavaOptions": BRIEF_JAVA,
        "spark.hadoop.fs.viewfs.mounttable.test.link./data": mounted.as_uri(),
    }
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        environment.setenv("SPARK_HOME", str(home))
        environment.setenv("PYSPARK_PYTHON", sys.executable)
        with SparkSession.builder.config(map=settings).getOrCreate() as session:
            yield session


def executors():
    def is_executor(process):
        try:
            return "org.apache.spark.executor.CoarseGrainedExecutorBackend" in process.cmdline()
        except psutil.Error:
            return False

    return list(filter(is_executor, psutil.Process().children(recursive=True)))


def test_spark_gives_the_same_file_though_an_executor_is_killed(spark, corpora, tmp_path, until, monkeypatch):
    monkeypatch.chdir(tmp_path)
    corpora.tangled(tmp_path / "corpus")
    local = mine("corpus", "local.db", examples=2, workers=1)
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(mine, "corpus", "spark.db", spark, examples=2)
        until(lambda: run.done() or list(tmp_path.glob("spark.db.work/spark/shard=*/*.parquet")))
        assert not run.done(), run.result()
        victim, _survivor = executors()
        victim.kill()
        assert run.result().path.read_bytes() == local.path.read_bytes()


def test_hadoop_uris_are_read_written_and_updated(spark, mounted, corpora, tmp_path, monkeypatch):
    monkeypatch.setattr("acrosense.engines.spark_input.WHOLE_BYTES", 100_000)
    folder = mounted / "corpus"
    corpora.write(folder / "by line.jsonl", corpora.records(20), padding=200_000)
    corpora.write(folder / "50% [a].jsonl", corpora.records(20, seed=1))
    corpora.write(folder / "changing.jsonl", corpora.records(20, seed=2))

    def mine_again():
        mine("viewfs://test/data/corpus", "viewfs://test/data/corpus/out.db", spark)
        assert (folder / "out.db").read_bytes() == mine(folder, tmp_path / "local.db").path.read_bytes()
        return set(folder.glob("out.db.work/spark/*/*.parquet"))

    first = mine_again()
    corpora.write(folder / "changing.jsonl", corpora.records(5, seed=3))
    second = mine_again()
    assert len(first - second) == len(second - first) == 1
    (folder / "out.db.work/lease-another").touch()
    with pytest.raises(AcrosenseError, match="another run"):
        mine_again()


def test_a_data_frame_is_a_corpus(spark, corpora, tmp_path):
    file = corpora.write(tmp_path / "a.jsonl", corpora.records(30))
    frame = spark.read.json(str(file)).withColumnRenamed("text", "Abstract")
    expected = mine(file, tmp_path / "local.db", examples=1).path.read_bytes()
    assert mine(frame, tmp_path / "frame.db", examples=1).path.read_bytes() == expected


@pytest.mark.parametrize("job", [expand_corpus, candidates])
def test_bulk_jobs_write_the_same_rows_as_a_folder_of_parts(job, spark, corpora, tmp_path):
    folder = corpora.folder(tmp_path / "corpus", files=2, count=3, padding=1 << 20)
    job(folder, tmp_path / "local.jsonl", "jsonl", workers=1)
    job(read(folder) if job is candidates else folder, tmp_path / "parts", "jsonl", spark)
    lines = [line for part in (tmp_path / "parts").glob("part-*") for line in part.read_text().splitlines()]
    assert sorted(lines) == sorted((tmp_path / "local.jsonl").read_text().splitlines())
    assert json.loads(lines[0])["short"]
    with pytest.raises(InputError, match="another output path"):
        job(folder / "0.jsonl", folder, "jsonl", spark)


def test_executors_errors_and_warnings_reach_the_caller(spark, tmp_path, caplog, capfd):
    (tmp_path / "a.jsonl").write_text('{"text": "The heart rate (HR)."}\n{broken\n')
    with pytest.raises(InputError, match=r"a\.jsonl, line 2: broken JSON"):
        mine(tmp_path / "a.jsonl", tmp_path / "out.db", spark)
    with pytest.raises(InputError, match="no such file"):
        mine("viewfs://test/data/missing", tmp_path / "out.db", spark)
    expand_corpus(tmp_path / "a.jsonl", None, "jsonl", spark, skip_bad=True)
    assert "a.jsonl, line 2" in caplog.text
    assert json.loads(capfd.readouterr().out)["long"] == "heart rate"


def test_an_inventory_and_a_glossary_are_sent_to_the_executors(spark, mounted, corpora, tmp_path):
    mine(corpora.folder(tmp_path / "corpus"), mounted / "senses.db")
    (tmp_path / "terms.csv").write_text("short,long\nXQ,extra quality\n")
    (tmp_path / "note.txt").write_text("Tamoxifen acts on the ER in breast tumours of XQ.")
    options = {
        "inventory": "viewfs://test/data/senses.db",
        "glossary": tmp_path / "terms.csv",
        "min_score": 0,
    }
    expand_corpus(tmp_path / "note.txt", tmp_path / "rows", "parquet", spark, **options)
    er, xq = pq.read_table(tmp_path / "rows")["long"].to_pylist()
    assert er.endswith("estrogen receptor") and xq == "extra quality"

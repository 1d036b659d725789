"""The baselines, each as the script that its users would write.

python -m benchmarks.peers recipe|bertopic INPUT CLUSTER_COUNT OUTPUT
"""

import json
import sys
from pathlib import Path

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def segment_text(text: str) -> list[str]:
    import jieba

    return [word for word in jieba.cut(text) if word.strip()]


def compute_tfidf(texts: list[str]):
    """Return the sparse TF-IDF matrix of the words in two or more texts, without stop words."""
    import stopwordsiso
    from sklearn.feature_extraction.text import TfidfVectorizer

    stop_words = stopwordsiso.stopwords(["zh", "en"])
    documents = [
        [word for word in segment_text(text.lower()) if word not in stop_words] for text in texts
    ]
    return TfidfVectorizer(analyzer=list, min_df=2).fit_transform(documents)


def cluster_with_kmeans(texts: list[str], cluster_count: int) -> list[int]:
    """The "recipe" baseline: jieba, TF-IDF and k-means with ten initializations."""
    from sklearn.cluster import KMeans

    return KMeans(cluster_count, n_init=10, random_state=0).fit_predict(compute_tfidf(texts))


def cluster_with_bertopic(texts: list[str], cluster_count: int) -> list[int]:
    """BERTopic with a fixed `cluster_count`: MiniLM, UMAP, then k-means."""
    from bertopic import BERTopic
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import CountVectorizer

    model = BERTopic(
        embedding_model=MODEL,
        hdbscan_model=KMeans(cluster_count, n_init=10, random_state=0),
        vectorizer_model=CountVectorizer(tokenizer=segment_text, token_pattern=None),
    )
    return model.fit_transform(texts)[0]


def main(baseline: str, input_path: str, cluster_count: str, output_path: str) -> None:
    lines = Path(input_path).read_text(encoding="utf-8").rstrip("\n").split("\n")
    texts = [json.loads(line)["text"] for line in lines] if input_path.endswith(".jsonl") else lines
    cluster_texts = {"recipe": cluster_with_kmeans, "bertopic": cluster_with_bertopic}[baseline]
    labels = cluster_texts(texts, int(cluster_count))
    Path(output_path).write_text("".join(f"{label}\n" for label in labels), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])

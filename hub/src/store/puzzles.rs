//! Imported puzzles, in buckets by tag and band of ratings. No query reads more than one bucket, and
//! most read only the rows that they give.

use std::collections::{BTreeMap, HashSet};

use super::{
    Result, Store,
    columns::Count,
    puzzle_model::{ProofStatus, PuzzleTag, RatedPuzzle, band},
    sql::{On, SqlQuery, SqlRow, SqlValue, sql},
};

const OPENING_MARK: char = '@';
const PROOFS: [(ProofStatus, &str); 3] = [
    (ProofStatus::Unique, "unique"),
    (ProofStatus::Cooked, "cooked"),
    (ProofStatus::Unproved, "unproved"),
];

/// The puzzles that have one tag and a rating in one band.
#[derive(Debug, Clone, Copy)]
pub struct PuzzleBucket<'a> {
    tag: PuzzleTag<'a>,
    /// As [`band`] gives it.
    pub band: u32,
    /// How many there are.
    pub puzzles: u64,
    first_number: i64,
    last_number: i64,
}

/// How many puzzles have a tag.
#[derive(Debug)]
pub struct TagCount {
    key: String,
    /// How many.
    pub puzzles: u64,
}

impl TagCount {
    /// Which.
    pub fn tag(&self) -> PuzzleTag<'_> {
        match self.key.strip_prefix(OPENING_MARK) {
            Some(opening) => PuzzleTag::Opening(opening),
            None if self.key.is_empty() => PuzzleTag::Any,
            None => PuzzleTag::Theme(&self.key),
        }
    }
}

impl From<PuzzleTag<'_>> for SqlValue {
    fn from(tag: PuzzleTag) -> Self {
        match tag {
            PuzzleTag::Any => "".into(),
            PuzzleTag::Theme(theme) => theme.into(),
            PuzzleTag::Opening(opening) => format!("{OPENING_MARK}{opening}").into(),
        }
    }
}

impl Store {
    /// Which of these ids are taken.
    pub async fn known_puzzles(&self, ids: &[&str]) -> Result<HashSet<String>> {
        known(ids, (&self.pool).into()).await
    }

    /// Adds those whose ids are new, all or none, and gives them back.
    pub async fn add_puzzles(&self, mut puzzles: Vec<RatedPuzzle>) -> Result<Vec<RatedPuzzle>> {
        if puzzles.is_empty() {
            return Ok(puzzles);
        }
        let mut tx = self.pool.begin().await?;
        let reserve = sql("UPDATE puzzle_numbers SET next_number = next_number + $1
                           RETURNING next_number - $1");
        let first: i64 = reserve.bind(puzzles.len() as i64).scalar(&mut tx).await?;
        let ids: Vec<_> = puzzles.iter().map(|puzzle| puzzle.id.as_str()).collect();
        let mut taken = known(&ids, (&mut tx).into()).await?;
        puzzles.retain(|puzzle| taken.insert(puzzle.id.clone()));

        let mut buckets = BTreeMap::<_, Vec<i64>>::new();
        for (number, puzzle) in (first..).zip(&puzzles) {
            for tag in puzzle.tags() {
                buckets.entry((tag, band(puzzle.rating))).or_default().push(number);
            }
        }
        let head = "INSERT INTO puzzles (number, id, fen, lead_move, moves, mate_in, proof, rating,
                                         deviation, themes, openings, game)";
        tx.insert(head, (first..).zip(&puzzles).map(values), "").await?;
        let tags = buckets.iter().flat_map(|(&(tag, band), numbers)| {
            numbers.iter().map(move |&number| [tag.into(), band.into(), number.into()])
        });
        tx.insert("INSERT INTO puzzle_tags (tag, band, number)", tags, "").await?;
        let totals = buckets.iter().map(|(&(tag, band), numbers)| {
            let [first, last] = [numbers.first(), numbers.last()].map(|it| it.copied().into());
            [tag.into(), band.into(), (numbers.len() as i64).into(), first, last]
        });
        let head = "INSERT INTO puzzle_shelves (tag, band, puzzles, first_number, last_number)";
        let tail = "ON CONFLICT (tag, band) DO UPDATE SET last_number = excluded.last_number,
                    puzzles = puzzle_shelves.puzzles + excluded.puzzles";
        tx.insert(head, totals, tail).await?;
        tx.commit().await?;
        Ok(puzzles)
    }

    /// Deletes few enough rows not to hold up other writers. Gives the number of puzzles among
    /// them, or none once nothing is left.
    pub async fn delete_some_puzzles(&self) -> Result<Option<u64>> {
        // Buckets go first, so nothing that is half deleted is drawn.
        let buckets = sql("DELETE FROM puzzle_shelves");
        let tags = sql("DELETE FROM puzzle_tags WHERE (tag, band, number) IN
            (SELECT tag, band, number FROM puzzle_tags ORDER BY tag, band, number LIMIT 5000)");
        if buckets.run(&self.pool).await? > 0 || tags.run(&self.pool).await? > 0 {
            return Ok(Some(0));
        }
        let puzzles = sql("DELETE FROM puzzles WHERE number IN
            (SELECT number FROM puzzles ORDER BY number LIMIT 5000)");
        Ok(Some(puzzles.run(&self.pool).await?).filter(|&deleted| deleted > 0))
    }

    /// The imported puzzle with this id.
    pub async fn puzzle(&self, id: &str) -> Result<Option<RatedPuzzle>> {
        Ok(sql("SELECT * FROM puzzles WHERE id = $1").bind(id).map(&self.pool, read).await?.pop())
    }

    /// The commonest tags.
    pub async fn puzzle_tags(&self, most: usize) -> Result<Vec<TagCount>> {
        let query = sql("SELECT tag, CAST(SUM(puzzles) AS BIGINT) FROM puzzle_shelves
                         GROUP BY tag ORDER BY 2 DESC, 1 LIMIT $1");
        let rows: Vec<(String, Count)> = query.bind(most as i64).all(&self.pool).await?;
        Ok(rows.into_iter().map(|(key, Count(puzzles))| TagCount { key, puzzles }).collect())
    }

    /// A tag's buckets.
    pub async fn buckets<'a>(&self, tag: PuzzleTag<'a>) -> Result<Vec<PuzzleBucket<'a>>> {
        let query = sql("SELECT band, puzzles, first_number, last_number FROM puzzle_shelves
                         WHERE tag = $1 ORDER BY band");
        let rows: Vec<(i64, Count, i64, i64)> = query.bind(tag).all(&self.pool).await?;
        let bucket = |(band, Count(puzzles), first_number, last_number)| PuzzleBucket {
            tag,
            band: band as u32,
            puzzles,
            first_number,
            last_number,
        };
        Ok(rows.into_iter().map(bucket).collect())
    }

    /// Up to `count` puzzles that are in all these buckets: those that follow a random place in the
    /// first, which should be the smallest.
    pub async fn draw_puzzles(
        &self,
        buckets: &[PuzzleBucket<'_>],
        count: usize,
    ) -> Result<Vec<RatedPuzzle>> {
        let Some(&PuzzleBucket { first_number, last_number, .. }) = buckets.first() else {
            return Ok(Vec::new());
        };
        let (place, mut puzzles) = (rand::random_range(first_number..=last_number), Vec::new());
        for (from, to) in [(place, last_number), (first_number, place - 1)] {
            if puzzles.len() < count {
                let query = in_number_range(buckets, from, to, count - puzzles.len());
                puzzles.extend(query.map(&self.pool, read).await?);
            }
        }
        Ok(puzzles)
    }
}

async fn known(ids: &[&str], on: On<'_>) -> Result<HashSet<String>> {
    let mut query = sql("SELECT id FROM puzzles WHERE id");
    query.push_in(ids.iter().copied());
    Ok(query.scalars(on).await?.into_iter().collect())
}

fn in_number_range(buckets: &[PuzzleBucket], from: i64, to: i64, count: usize) -> SqlQuery {
    let mut query = sql("SELECT * FROM puzzles WHERE number IN (SELECT number FROM puzzle_tags t");
    query
        .push(" WHERE tag = ")
        .push_bind(buckets[0].tag)
        .push(" AND band = ")
        .push_bind(buckets[0].band);
    query.push(" AND number BETWEEN ").push_bind(from).push(" AND ").push_bind(to);
    for bucket in &buckets[1..] {
        query.push(" AND EXISTS (SELECT 1 FROM puzzle_tags WHERE tag = ").push_bind(bucket.tag);
        query.push(" AND band = t.band AND number = t.number)");
    }
    query.push(" ORDER BY number LIMIT ").push_bind(count as i64).push(")");
    query
}

fn values((number, puzzle): (i64, &RatedPuzzle)) -> [SqlValue; 12] {
    let proof = PROOFS.iter().find(|(proof, _)| *proof == puzzle.proof).map(|(_, name)| *name);
    [
        number.into(),
        (&puzzle.id).into(),
        (&puzzle.fen).into(),
        puzzle.lead.as_ref().into(),
        puzzle.moves.join(" ").into(),
        puzzle.mate_in.into(),
        proof.into(),
        puzzle.rating.into(),
        puzzle.deviation.into(),
        puzzle.themes.join(" ").into(),
        puzzle.openings.join(" ").into(),
        puzzle.game.as_ref().into(),
    ]
}

fn read(row: &SqlRow) -> Result<RatedPuzzle> {
    let words = |column| -> Result<Vec<String>> {
        Ok(row.get::<String>(column)?.split_whitespace().map(String::from).collect())
    };
    let name: String = row.get("proof")?;
    let proof = PROOFS.iter().find(|(_, known)| *known == name);
    Ok(RatedPuzzle {
        id: row.get("id")?,
        fen: row.get("fen")?,
        lead: row.get("lead_move")?,
        moves: words("moves")?,
        mate_in: row.get::<Option<i64>>("mate_in")?.map(|moves| moves as u32),
        proof: proof.map_or(ProofStatus::Unproved, |(proof, _)| *proof),
        rating: row.get::<i64>("rating")? as u32,
        deviation: row.get::<i64>("deviation")? as u32,
        estimated: false,
        themes: words("themes")?,
        openings: words("openings")?,
        game: row.get("game")?,
    })
}

//! The counts that pick an imitation's audits, and the dissents that nobody has been told of.

use crate::Store;
use anyhow::Result;
use habitus_core::audit::{Slip, Stratum, Watch};
use habitus_method::{MethodId, RequestId, TextId};

const ALL: i64 = -1;
const UNUSUAL: i64 = -2;

#[derive(Clone, Copy)]
pub struct Audits<'a> {
    pub(crate) store: &'a Store,
}

impl Audits<'_> {
    fn stratum(&self, method: MethodId, stratum: i64) -> Result<Stratum> {
        let sql = "SELECT since, owed FROM strata WHERE method = ? AND stratum = ?";
        let read = |row: &rusqlite::Row| Ok(Stratum { since: row.get(0)?, owed: row.get(1)? });
        Ok(self.store.rows(sql, [method.0, stratum], read)?.pop().unwrap_or_default())
    }

    fn save_stratum(&self, method: MethodId, stratum: i64, Stratum { since, owed }: Stratum) -> Result<()> {
        self.store
            .append("INSERT OR REPLACE INTO strata VALUES (?, ?, ?, ?)", (method.0, stratum, since, owed))
            .map(drop)
    }

    pub fn watch(&self, method: MethodId, answer: &str, is_unusual: bool, weight: u32) -> Result<Watch> {
        let bucket = crate::digest(answer)[0];
        let (all, answer) = (self.stratum(method, ALL)?, self.stratum(method, bucket.into())?);
        let unusual = is_unusual.then(|| self.stratum(method, UNUSUAL)).transpose()?;
        Ok(Watch { all, bucket, answer, unusual, weight })
    }

    pub fn save_watch(&self, method: MethodId, watch: &Watch) -> Result<()> {
        self.save_stratum(method, ALL, watch.all)?;
        self.save_stratum(method, watch.bucket.into(), watch.answer)?;
        watch.unusual.map_or(Ok(()), |unusual| self.save_stratum(method, UNUSUAL, unusual))
    }

    /// The clean audits that the whole method owes, and the most that one of its answers does.
    pub fn debts(&self, method: MethodId) -> Result<(u32, u32)> {
        let most = self.store.count("SELECT max(owed) FROM strata WHERE method = ? AND stratum >= 0", [method.0])?;
        Ok((self.stratum(method, ALL)?.owed, most as u32))
    }

    /// Has a method owe at least this many audits.
    pub fn charge(&self, method: MethodId, owed: u32) -> Result<()> {
        let all = self.stratum(method, ALL)?;
        self.save_stratum(method, ALL, Stratum { owed: all.owed.max(owed), ..all })
    }

    /// Forgets a method's counts, and has it owe this many audits.
    pub fn start_again(&self, method: MethodId, owed: u32) -> Result<()> {
        self.store.change("DELETE FROM strata WHERE method = ?", [method.0])?;
        self.save_stratum(method, ALL, Stratum { since: 0, owed })
    }

    /// Before its outcome is noted in the watch.
    pub fn save(
        &self,
        request: RequestId,
        method: MethodId,
        answer: TextId,
        reply: TextId,
        agreed: bool,
    ) -> Result<()> {
        let Watch { all, answer: own, .. } = self.watch(method, &self.store.texts().text(answer)?, false, 0)?;
        let sql = "INSERT INTO spot_checks (request, method, answer, reply, agreed, owed, answer_owed) VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.store.insert(sql, (request.0, method.0, answer.0, reply.0, agreed, all.owed, own.owed)).map(drop)
    }

    /// What a method would have said, if this request was an audit of it.
    pub fn answer_of(&self, request: RequestId, method: MethodId) -> Result<Option<TextId>> {
        let sql = "SELECT answer FROM spot_checks WHERE request = ? AND method = ? AND answer NOT NULL";
        Ok(self.store.value(sql, [request.0, method.0])?.map(TextId))
    }

    /// Makes an audit's dissent an agreement, and takes its debt back, unless it has been acted on.
    pub fn acquit(&self, request: RequestId, method: MethodId, was_novel: bool, weight: u32) -> Result<()> {
        let Some(answer) = self.answer_of(request, method)? else { return Ok(()) };
        let sql = "UPDATE spot_checks SET agreed = 1 WHERE request = ? AND NOT agreed RETURNING is_reviewed, owed, answer_owed";
        let Some((false, owed, answer_owed)) = self.store.rows(sql, [request.0], |row| Ok(row.try_into()?))?.pop()
        else {
            return Ok(());
        };
        let sql = "SELECT count(*) FILTER (WHERE agreed), count(*) FILTER (WHERE NOT agreed) FROM spot_checks WHERE method = ? AND request > ?";
        let (agreed_since, differed_since) = self.store.rows(sql, [method.0, request.0], |row| Ok(row.try_into()?))?[0];
        let mut watch = self.watch(method, &self.store.texts().text(answer)?, false, weight)?;
        watch.acquit(Slip { was_novel, owed_before: [owed, answer_owed], agreed_since, differed_since });
        self.save_watch(method, &watch)
    }

    /// Whether the model gave this reply against the method in one of so many of its latest checks.
    pub fn has_dissented_with(&self, method: MethodId, reply: TextId, latest: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM (SELECT reply, agreed FROM spot_checks WHERE method = ? ORDER BY request DESC LIMIT ?)
            WHERE reply = ? AND NOT agreed";
        Ok(self.store.count(sql, [method.0, latest, reply.0])? > 0)
    }

    /// Each method that has dissents which are not reviewed yet, with those requests.
    pub fn open_dissents(&self) -> Result<Vec<(MethodId, Vec<RequestId>)>> {
        let sql = "SELECT method, json_group_array(request ORDER BY request) FROM spot_checks INDEXED BY open_dissents
            WHERE NOT agreed AND NOT is_reviewed GROUP BY method";
        self.store.rows(sql, [], |row| Ok((MethodId(row.get(0)?), serde_json::from_str(row.get_ref(1)?.as_str()?)?)))
    }

    pub fn close_dissents(&self, method: MethodId) -> Result<()> {
        let sql = "UPDATE spot_checks SET is_reviewed = 1 WHERE method = ? AND NOT agreed AND NOT is_reviewed";
        self.store.change(sql, [method.0]).map(drop)
    }

    /// Whether the model agreed in a method's latest checks, the latest first.
    pub fn latest(&self, method: MethodId, most: i64) -> Result<Vec<bool>> {
        let sql =
            "SELECT agreed FROM spot_checks WHERE method = ? AND agreed IS NOT NULL ORDER BY request DESC LIMIT ?";
        self.store.rows(sql, [method.0, most], |row| Ok(row.get(0)?))
    }

    /// What a method has answered since its last clean check before this dissent. For an answer that is in dispute,
    /// only a check of that very answer counts.
    pub fn answered_since_clean(&self, method: MethodId, dissent: RequestId) -> Result<Vec<RequestId>> {
        let clean = "SELECT coalesce(max(request), 0) FROM spot_checks WHERE method = ?1 AND agreed AND request < ?2";
        let sql = format!(
            "WITH disputed AS MATERIALIZED (SELECT DISTINCT answer, ({clean} AND answer = own.answer) AS clean
                    FROM spot_checks own WHERE method = ?1 AND NOT agreed AND request >= ?2)
                SELECT id FROM requests LEFT JOIN disputed ON answer = text
                WHERE method = ?1 AND id > coalesce(clean, ({clean})) ORDER BY id"
        );
        self.store.rows(&sql, [method.0, dissent.0], |row| Ok(RequestId(row.get(0)?)))
    }
}

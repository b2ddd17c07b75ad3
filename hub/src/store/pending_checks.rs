//! The results that await a verdict, kept so that a restart spares no cheat.

use outpost_hub_core::{ConvictionId, PendingCheck};

use super::{
    Result, Store, StoreChange,
    columns::{from_json, to_json},
    sql::sql,
};
use crate::clock;

const IDS_PER_QUERY: usize = 1000;

impl Store {
    /// Oldest first. One that only a later release can read is left for that release.
    pub(super) async fn pending_checks(&self) -> Result<Vec<PendingCheck>> {
        let query =
            sql("SELECT id, node_id, operator_id, claim FROM pending_checks ORDER BY created_at");
        let read = |(id, node, operator, claim): (_, _, _, String)| {
            Some(PendingCheck { id, node, operator, claim: from_json(&claim).ok()? })
        };
        Ok(query.all(&self.pool).await?.into_iter().filter_map(read).collect())
    }
}

impl StoreChange {
    pub(super) async fn update_checks(
        &mut self,
        opened: &[PendingCheck],
        closed: &[ConvictionId],
    ) -> Result<()> {
        let mut rows = Vec::new();
        for check in opened {
            let claim = to_json(&check.claim)?.into();
            rows.push([
                check.id.into(),
                check.node.into(),
                check.operator.into(),
                claim,
                clock::now().into(),
            ]);
        }
        let head = "INSERT INTO pending_checks (id, node_id, operator_id, claim, created_at) SELECT * FROM (";
        let tail = ") AS batch WHERE EXISTS (SELECT 1 FROM operators WHERE id = column3)
            ON CONFLICT (id) DO NOTHING";
        self.0.insert(head, rows, tail).await?;
        for ids in closed.chunks(IDS_PER_QUERY) {
            let mut delete = sql("DELETE FROM pending_checks WHERE id");
            delete.push_in(ids.iter().copied());
            self.run(delete).await?;
        }
        Ok(())
    }
}

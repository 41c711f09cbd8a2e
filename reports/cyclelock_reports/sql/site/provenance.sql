-- Everything about the selected results, as JSON for the site. A stem is a name without its option.
-- In no order, since sorting this much text would go through the disk.
WITH described AS (
    SELECT
        -- JavaScript would round a 64-bit seed.
        * EXCLUDE (timings) REPLACE (seed::VARCHAR AS seed),
        [
            struct_insert(
                timing,
                q1 := quartile(timing.samples, 0.25),
                median := quartile(timing.samples, 0.5),
                q3 := quartile(timing.samples, 0.75)
            )
            FOR timing IN timings
        ] AS timings
    FROM whole_results SEMI JOIN selected USING (sequence)
)
SELECT regexp_replace(name, '\.[^.]*$', '') AS stem, to_json([name, runner])::VARCHAR AS place,
    to_json(described)::VARCHAR
FROM described;

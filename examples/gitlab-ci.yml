# A GitLab pipeline that gates a driver on clgltst: shards side by side, one merged verdict, and a
# comparison with the last release. Copy or include it, and give the shard job your GPU runners' tags.

variables:
  CLGLTST: scripts/run # or clgltst, where it is installed
  CLGLTST_OPTIONS: "" # such as --baseline baseline.csv, or --reference
  CLGLTST_PREVIOUS: "" # the last release's results folder; without it nothing is compared

stages: [test, verdict, compare]

shard:
  stage: test
  parallel: 3
  script:
    # A shard's verdict waits for the merge, so only bad usage or a missing device fails here.
    - |
      $CLGLTST $CLGLTST_OPTIONS --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" \
        --out "shards/$CI_NODE_INDEX" || case $? in 1 | 77) ;; *) false ;; esac
  artifacts:
    when: always
    paths: [shards]

merge:
  stage: verdict
  script:
    - $CLGLTST merge shards/* --out results
  artifacts:
    when: always
    paths: [results]
    reports:
      junit: results/junit.xml

compare:
  stage: compare
  dependencies: [merge]
  rules:
    - if: $CLGLTST_PREVIOUS != ""
      when: always
  script:
    - $CLGLTST compare "$CLGLTST_PREVIOUS" results --out comparison
  artifacts:
    when: always
    paths: [comparison]

<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-retryscope">
    <comment>retryscope workspace</comment>
    <comment xml:lang="ja">retryscope ワークスペース</comment>
    <sub-class-of type="application/json"/>
    <icon name="retryscope"/>
    <glob pattern="*.retryscope"/>
  </mime-type>
</mime-info>

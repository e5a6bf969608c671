<?xml version="1.0"?>
<!-- Lancer: sparks that drift off to either side, so that a charge leaves a wake. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">100</direction><speed>0.5</speed><bulletRef label="spark"/></fire>
    <fire><direction type="aim">-100</direction><speed>0.5</speed><bulletRef label="spark"/></fire>
    <wait>16-10*$rank</wait>
  </action>

  <bullet label="spark" look="pellet amber 0.4" life="100">
    <action>
      <changeSpeed><speed>0.1</speed><term>90</term></changeSpeed>
    </action>
  </bullet>
</bulletml>

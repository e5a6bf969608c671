<?xml version="1.0"?>
<!-- Turret: a double ring of red beads that leaps out and settles, then a violet orb, straight at the craft. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>2.6</speed><bulletRef label="bead"/></fire>
    <repeat>
      <times>19+28*$rank</times>
      <action>
        <fire>
          <direction type="sequence">360/(20+28*$rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="bead"/>
        </fire>
      </action>
    </repeat>
    <fire><direction type="aim">0</direction><speed>2.3</speed><bulletRef label="bead"/></fire>
    <repeat>
      <times>19+28*$rank</times>
      <action>
        <fire>
          <direction type="sequence">360/(20+28*$rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="bead"/>
        </fire>
      </action>
    </repeat>
    <wait>85-30*$rank</wait>
    <fire><direction type="aim">0</direction><speed>1.7+0.6*$rank</speed><bulletRef label="orb"/></fire>
    <wait>85-30*$rank</wait>
  </action>

  <bullet label="bead" look="pellet red 0.55" life="360">
    <action>
      <changeSpeed><speed type="relative">-1.1+0.3*$rank</speed><term>50</term></changeSpeed>
    </action>
  </bullet>

  <bullet label="orb" look="orb violet 1.2" life="340"/>
</bulletml>

<?xml version="1.0"?>
<!-- Turret: a magenta pinwheel, cut into blades. The first bead of each blade is aimed. -->
<bulletml>
  <action label="top">
    <fire><direction type="aim">0</direction><speed>1.5+0.4*$rank</speed><bulletRef label="bead"/></fire>
    <repeat>
      <times>2+2*$rank</times>
      <action>
        <fire>
          <direction type="sequence">360/(3+2*$rank)</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="bead"/>
        </fire>
      </action>
    </repeat>
    <repeat>
      <times>9+6*$rank</times>
      <action>
        <wait>2</wait>
        <fire>
          <direction type="sequence">360/(3+2*$rank)+2</direction>
          <speed type="sequence">0</speed>
          <bulletRef label="bead"/>
        </fire>
        <repeat>
          <times>2+2*$rank</times>
          <action>
            <fire>
              <direction type="sequence">360/(3+2*$rank)</direction>
              <speed type="sequence">0</speed>
              <bulletRef label="bead"/>
            </fire>
          </action>
        </repeat>
      </action>
    </repeat>
    <wait>80-50*$rank</wait>
  </action>

  <bullet label="bead" look="pellet magenta 0.55" life="380"/>
</bulletml>

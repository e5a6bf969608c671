<?xml version="1.0"?>
<!-- Tempest, phase 2: eddies. Whirlwinds, each of its own colour, wheel out from the storm and spin off small
     galaxies. Keep to the dark between them. -->
<bulletml>
  <action label="top_eddies">
    <repeat>
      <times>9999</times>
      <action>
        <actionRef label="wheel"><param>1</param></actionRef>
        <actionRef label="wheel"><param>-1</param></actionRef>
      </action>
    </repeat>
  </action>

  <action label="wheel">
    <fire>
      <direction type="sequence">25</direction>
      <speed>1.2</speed>
      <bulletRef label="magenta_eddy"><param>$1</param></bulletRef>
    </fire>
    <fire>
      <direction type="sequence">60</direction>
      <speed>1.2</speed>
      <bulletRef label="amber_eddy"><param>$1</param></bulletRef>
    </fire>
    <fire>
      <direction type="sequence">60</direction>
      <speed>1.2</speed>
      <bulletRef label="violet_eddy"><param>$1</param></bulletRef>
    </fire>
    <fire>
      <direction type="sequence">60</direction>
      <speed>1.2</speed>
      <bulletRef label="magenta_eddy"><param>$1</param></bulletRef>
    </fire>
    <fire>
      <direction type="sequence">60</direction>
      <speed>1.2</speed>
      <bulletRef label="amber_eddy"><param>$1</param></bulletRef>
    </fire>
    <fire>
      <direction type="sequence">60</direction>
      <speed>1.2</speed>
      <bulletRef label="violet_eddy"><param>$1</param></bulletRef>
    </fire>
    <wait>330-130*$rank</wait>
  </action>

  <bullet label="magenta_eddy" look="orb magenta 1.8" life="420">
    <action>
      <changeSpeed><speed>0.5</speed><term>150</term></changeSpeed>
      <changeDirection><direction type="relative">70*$1</direction><term>300</term></changeDirection>
      <wait>90</wait>
      <repeat>
        <times>9</times>
        <action>
          <repeat>
            <times>12+8*$rank</times>
            <action>
              <fire>
                <direction type="sequence">360/(3+2*$rank)+4*$1</direction>
                <speed>0.75</speed>
                <bulletRef label="magenta"><param>$1</param></bulletRef>
              </fire>
              <repeat>
                <times>2+2*$rank</times>
                <action>
                  <fire>
                    <direction type="sequence">360/(3+2*$rank)</direction>
                    <speed type="sequence">0</speed>
                    <bulletRef label="magenta"><param>$1</param></bulletRef>
                  </fire>
                </action>
              </repeat>
              <wait>2</wait>
            </action>
          </repeat>
          <wait>50-26*$rank</wait>
        </action>
      </repeat>
    </action>
  </bullet>

  <bullet label="magenta" look="pellet magenta 0.46" life="180">
    <action>
      <changeDirection><direction type="relative">-70*$1</direction><term>180</term></changeDirection>
    </action>
  </bullet>

  <bullet label="amber_eddy" look="orb amber 1.8" life="420">
    <action>
      <changeSpeed><speed>0.5</speed><term>150</term></changeSpeed>
      <changeDirection><direction type="relative">70*$1</direction><term>300</term></changeDirection>
      <wait>90</wait>
      <repeat>
        <times>9</times>
        <action>
          <repeat>
            <times>12+8*$rank</times>
            <action>
              <fire>
                <direction type="sequence">360/(3+2*$rank)+4*$1</direction>
                <speed>0.75</speed>
                <bulletRef label="amber"><param>$1</param></bulletRef>
              </fire>
              <repeat>
                <times>2+2*$rank</times>
                <action>
                  <fire>
                    <direction type="sequence">360/(3+2*$rank)</direction>
                    <speed type="sequence">0</speed>
                    <bulletRef label="amber"><param>$1</param></bulletRef>
                  </fire>
                </action>
              </repeat>
              <wait>2</wait>
            </action>
          </repeat>
          <wait>50-26*$rank</wait>
        </action>
      </repeat>
    </action>
  </bullet>

  <bullet label="amber" look="pellet amber 0.46" life="180">
    <action>
      <changeDirection><direction type="relative">-70*$1</direction><term>180</term></changeDirection>
    </action>
  </bullet>

  <bullet label="violet_eddy" look="orb violet 1.8" life="420">
    <action>
      <changeSpeed><speed>0.5</speed><term>150</term></changeSpeed>
      <changeDirection><direction type="relative">70*$1</direction><term>300</term></changeDirection>
      <wait>90</wait>
      <repeat>
        <times>9</times>
        <action>
          <repeat>
            <times>12+8*$rank</times>
            <action>
              <fire>
                <direction type="sequence">360/(3+2*$rank)+4*$1</direction>
                <speed>0.75</speed>
                <bulletRef label="violet"><param>$1</param></bulletRef>
              </fire>
              <repeat>
                <times>2+2*$rank</times>
                <action>
                  <fire>
                    <direction type="sequence">360/(3+2*$rank)</direction>
                    <speed type="sequence">0</speed>
                    <bulletRef label="violet"><param>$1</param></bulletRef>
                  </fire>
                </action>
              </repeat>
              <wait>2</wait>
            </action>
          </repeat>
          <wait>50-26*$rank</wait>
        </action>
      </repeat>
    </action>
  </bullet>

  <bullet label="violet" look="pellet violet 0.46" life="180">
    <action>
      <changeDirection><direction type="relative">-70*$1</direction><term>180</term></changeDirection>
    </action>
  </bullet>

  <action label="top_lightning">
    <wait>60</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>2+0.6*$rank</speed><bulletRef label="bolt"/></fire>
        <repeat>
          <times>5+6*$rank</times>
          <action>
            <wait>3</wait>
            <fire>
              <direction type="sequence">0</direction><speed type="sequence">0</speed><bulletRef label="bolt"/>
            </fire>
          </action>
        </repeat>
        <wait>130-50*$rank</wait>
      </action>
    </repeat>
  </action>

  <!-- It forks from side to side of the line on which it was aimed. -->
  <bullet label="bolt" look="rice red 0.6" life="380">
    <action>
      <changeDirection><direction type="relative">20</direction><term>1</term></changeDirection>
      <wait>6</wait>
      <repeat>
        <times>30</times>
        <action>
          <changeDirection><direction type="relative">-40</direction><term>1</term></changeDirection>
          <wait>12</wait>
          <changeDirection><direction type="relative">40</direction><term>1</term></changeDirection>
          <wait>12</wait>
        </action>
      </repeat>
    </action>
  </bullet>

  <action label="top_eye">
    <wait>100</wait>
    <repeat>
      <times>9999</times>
      <action>
        <fire><direction type="aim">0</direction><speed>1.6</speed><bulletRef label="eye"/></fire>
        <wait>170-50*$rank</wait>
      </action>
    </repeat>
  </action>

  <bullet label="eye" look="orb violet 1.6" life="400"/>
</bulletml>
